// Runs beside a script, in its sandbox. It is there to serve and to explain: the script can get round all of it, and
// is then held by the sandbox, and by the checks at the other end of the port.
import { UserError } from '../../../common/errors.ts';
import { splitRange } from '../../../common/range.ts';
import type { Batch } from '../../core/target.ts';
import type { Withheld } from './analysis.ts';
import type { Bench } from './api.ts';
import { describeValue } from './arguments.ts';
import { type Backend, benchOver, type Facts } from './bench.ts';
import { chartOf } from './charts.ts';
import type { Message, Problem, Request, Response } from './messages.ts';
import { lineOf, LONGEST_LINE, MOST_CHARTS, MOST_LINES } from './printing.ts';
import { toolsFrom } from './tools.ts';

/** The first message that the runtime gets. */
export interface Opening {
  facts: Facts;
  withheld: Withheld[];
  /** The bytes of wasm/analysis. */
  kernels: Uint8Array<ArrayBuffer>;
  sbox: number[];
  invSbox: number[];
}

export interface Script {
  /** What the text of `wrapped` evaluates to. */
  withNames: (names: object) => () => Promise<unknown>;
  /** The name that a stack gives to the file that holds that text, and how many lines the script has. */
  file: string;
  lineCount: number;
}

export const NAMES = [
  'bench',
  'console',
  'plot',
  'sbox',
  'invSbox',
  'weight',
  'distance',
  'bit',
  'hex',
  'mean',
  'difference',
  'tTest',
  'correlate',
  'cpa',
  'peak',
  'smooth',
] as const;

/** The script as an expression. It starts on the second line, and may declare any of the names for itself. */
export const wrapped = (source: string): string =>
  `({ ${NAMES.join(', ')} }) => async () => { 'use strict';\n${source}\n}`;

/** The most traces that one request may ask for. */
export const tracesPerRequest = ({ samples }: Facts): number =>
  Math.max(1, Math.min(4096, Math.floor(2 ** 22 / samples)));

const WORKING_EVERY_MS = 250;

export const describeWithheld = (name: string): string =>
  `${name} is not on this bench: that part of the attack is yours to write.`;

function explain(error: unknown): string {
  if (!(error instanceof Error)) return `The script threw ${describeValue(error)}.`;
  const message = error.message.replace(/\.?$/, '.');
  if (error instanceof ReferenceError && /not defined|find variable/.test(message))
    return `${message} Check its spelling, or declare it with let or const.`;
  if (error instanceof RangeError && /array|allocat|memory/i.test(message))
    return `${message} An array here is too large for the memory, or its length is not a whole number.`;
  if (error instanceof TypeError && /undefined/.test(message))
    return `${message} An index past the end of a list gives undefined, and so does a function with no return.`;
  return message;
}

/** Its place is that of the innermost call in the script's own lines. */
function problemOf(error: unknown, { file, lineCount }: Script): Problem {
  const message = explain(error).slice(0, LONGEST_LINE);
  const frames = error instanceof Error ? (error.stack ?? '').split(file).slice(1) : [];
  const places = frames.map((frame) => {
    const [, line = 0, column = 0] = /^:(\d+):(\d+)/.exec(frame) ?? [];
    return { line: Number(line) - 1, column: Number(column) };
  });
  return { message, ...places.find(({ line }) => line >= 1 && line <= lineCount) };
}

function remoteBackend(ask: (request: Request) => Promise<never>, facts: Facts, set: number): Backend {
  return {
    facts,
    async *capture(range) {
      for (const part of splitRange(range, tracesPerRequest(facts)))
        yield* (await ask({ kind: 'capture', set, ...part })) as Batch[];
    },
    call: (input) => ask({ kind: 'call', input }),
    glitch: (input, faults) => ask({ kind: 'glitch', input, faults }),
    async prepare(steps) {
      const made: { facts: Facts; set: number } = await ask({ kind: 'prepare', set, steps });
      return benchOver(remoteBackend(ask, made.facts, made.set));
    },
    attack: (name, options) => ask({ kind: 'attack', set, name, options }),
    handIn: (parts, form) => ask({ kind: 'handIn', form, parts }),
  };
}

/** A use of the bench fails long after its line has run, so each keeps the stack that it began with. */
function watched(bench: Bench, underWay: Set<Promise<unknown>>): Bench {
  const watch =
    <Given extends unknown[], Result>(use: (...given: Given) => Promise<Result>) =>
    (...given: Given): Promise<Result> => {
      const { stack } = new Error();
      const result = use(...given)
        .catch((error: unknown) => {
          throw Object.assign(error as Error, { stack });
        })
        .finally(() => underWay.delete(result));
      underWay.add(result);
      return result;
    };
  return {
    ...bench,
    read: watch((count, first) => bench.read(count, first)),
    call: watch((input) => bench.call(input)),
    glitch: watch((input, ...faults) => bench.glitch(input, ...faults)),
    prepare: watch(async (...steps) => watched(await bench.prepare(...steps), underWay)),
    attack: watch((name, options) => bench.attack(name, options)),
    handIn: watch((answer, form) => bench.handIn(answer, form)),
  };
}

function namesFor(
  { kernels, sbox, invSbox, withheld }: Opening,
  bench: Bench,
  send: (message: Message) => void,
): Record<(typeof NAMES)[number], unknown> {
  let compiled: WebAssembly.Module | undefined;
  let lastSign = 0;
  const tools = toolsFrom({
    kernels: () => (compiled ??= new WebAssembly.Module(kernels)),
    sboxes: () => ({ sbox, invSbox }),
    atWork() {
      if (Date.now() - lastSign < WORKING_EVERY_MS) return;
      lastSign = Date.now();
      send({ kind: 'working' });
    },
  });
  const refusing = (name: string) => () => {
    throw new UserError(describeWithheld(name));
  };

  let lines = 0;
  function log(...values: unknown[]): void {
    if (++lines > MOST_LINES) return;
    send({
      kind: 'print',
      line: lines < MOST_LINES ? lineOf(values) : `Only ${MOST_LINES} lines are shown.`,
    });
  }
  let charts = 0;
  function plot(values: unknown, options: unknown): void {
    if (++charts <= MOST_CHARTS) send({ kind: 'plot', chart: chartOf(values, options) });
    if (charts === MOST_CHARTS + 1) log(`Only ${MOST_CHARTS} plots are drawn.`);
  }
  return {
    ...tools,
    ...Object.fromEntries(withheld.map((name) => [name, refusing(name)])),
    bench,
    plot,
    console: { log, info: log, warn: log, error: log, debug: log },
  };
}

/** Runs the script once the port brings its opening. Gives a function that ends the run with an error. */
export function runOnPort(port: MessagePort, script: Script): (error: unknown) => void {
  const send = (message: Message): void => port.postMessage(message);
  const fail = (error: unknown): void => send({ kind: 'end', problem: problemOf(error, script) });
  const waiting: ((response: Response) => void)[] = [];

  async function ask(request: Request): Promise<never> {
    send({ kind: 'request', request });
    const response = await new Promise<Response>((resolve) => waiting.push(resolve));
    if ('refusal' in response) throw new UserError(response.refusal);
    return response.result as never;
  }

  async function run(opening: Opening): Promise<void> {
    const underWay = new Set<Promise<unknown>>();
    const bench = watched(benchOver(remoteBackend(ask, opening.facts, 0)), underWay);
    send({ kind: 'working' });
    await script.withNames(namesFor(opening, bench, send))();
    // A key that was handed in without await still counts.
    while (underWay.size > 0) await Promise.all(underWay);
    send({ kind: 'end' });
  }

  port.onmessage = ({ data }) => {
    port.onmessage = (event) => waiting.shift()?.(event.data as Response);
    run(data as Opening).catch(fail);
  };
  return fail;
}
