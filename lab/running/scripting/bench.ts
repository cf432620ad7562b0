// A script's bench. In Node its backend is a target; in the sandbox, it is a line to the page.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { fromHex } from '../../../common/hex.ts';
import type { Range } from '../../../common/range.ts';
import { type Answer, type Batch, type Reply, traceInBits } from '../../core/target.ts';
import type { AnswerForm, AttackResult, Bench, Trace } from './api.ts';
import { describeValue, isList, refusal, wholeIn } from './arguments.ts';

export const ANSWER_FORMS = ['key', 'last round key', 'bits'] as const;

/** Stands for a byte or a bit that was left out of an answer. */
export const UNKNOWN = -1;

/** The most that one `read` holds, which is 256 MiB. */
const MOST_SAMPLES_READ = 2 ** 26;

export interface Facts extends Pick<
  Bench,
  'count' | 'samples' | 'inputSize' | 'outputSize' | 'cycles' | 'scale'
> {
  /** Its key and its inputs are characters, such as a PIN's digits. */
  takesText: boolean;
}

/** `Prepared` is the kind of bench that it is for. */
export interface Backend<Prepared extends Bench = Bench> {
  facts: Facts;
  capture: (range: Range) => AsyncIterable<Batch>;
  call: (input: Uint8Array) => Promise<Reply>;
  glitch: (input: Uint8Array, faults: string[]) => Promise<Answer>;
  prepare: (steps: string[]) => Promise<Prepared>;
  attack: (name: string, options: Record<string, string>) => Promise<AttackResult>;
  /** Whether public data confirms the key that these bytes or bits give. */
  handIn: (parts: Int16Array, form: AnswerForm) => Promise<boolean>;
}

const asciiOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Digits may come as text, as their codes, as texts of one digit each, or as the numbers 0 to 9. */
function byteOf(user: string, value: unknown, { takesText }: Facts): number {
  const isDigit = takesText && /^\d$/.test(String(value));
  return isDigit ? String(value).charCodeAt(0) : wholeIn(`Each byte for ${user}`, value, 0, 255);
}

function inputOf(user: string, given: unknown, facts: Facts): Uint8Array {
  const { inputSize, takesText } = facts;
  if (typeof given !== 'string' && !isList(given))
    throw refusal(user, 'its input as a list of bytes, or as text', given);
  if (typeof given !== 'string') return Uint8Array.from(given, (byte) => byteOf(user, byte, facts));
  const isText = takesText ? given.length !== 2 * inputSize : given.length === inputSize;
  return isText ? asciiOf(given) : fromHex(given, `The input for ${user}`);
}

function partsOf(answer: unknown, form: AnswerForm, facts: Facts): Int16Array {
  if (typeof answer !== 'string' && !isList(answer)) throw refusal('handIn', 'a list or a text', answer);
  const isCharacters = form === 'bits' || facts.takesText;
  const parts = typeof answer === 'string' && !isCharacters ? fromHex(answer, 'The key for handIn') : answer;
  return Int16Array.from(parts as ArrayLike<unknown>, (part) => {
    if (part === null || part === undefined || part === '?') return UNKNOWN;
    if (form !== 'bits') return byteOf('handIn', part, facts);
    if ([0, 1, '0', '1', false, true].includes(part as number)) return Number(part);
    throw new UserError(`Each bit for handIn must be 0 or 1, but one is ${describeValue(part)}.`);
  });
}

function textsOf(user: string, given: unknown[], example: string): string[] {
  const stray = given.findIndex((each) => typeof each !== 'string');
  if (stray < 0) return given as string[];
  throw new UserError(
    `What ${user} is given must be a string such as '${example}', not ${describeValue(given[stray])}.`,
  );
}

function tracesIn(batch: Batch, scale: number): Trace[] {
  const rowOf = (bytes: Uint8Array, row: number): Uint8Array =>
    bytes.slice((row * bytes.length) / batch.count, ((row + 1) * bytes.length) / batch.count);
  return Array.from({ length: batch.count }, (_, row) => ({
    samples: traceInBits(batch, row, scale),
    input: rowOf(batch.inputs, row),
    output: rowOf(batch.outputs, row),
  }));
}

export function benchOver<Prepared extends Bench>(
  backend: Backend<Prepared>,
): Omit<Bench, 'prepare'> & { prepare: (...steps: string[]) => Promise<Prepared> } {
  const { facts } = backend;
  const { count: total, samples, inputSize, outputSize, cycles, scale } = facts;
  return {
    count: total,
    samples,
    inputSize,
    outputSize,
    cycles,
    scale,
    async read(wanted, first = 0) {
      const from = wholeIn('The first trace for read', first, 0, total - 1);
      const count = wholeIn('read', wanted ?? total - from, 1, total - from);
      const most = Math.max(1, Math.floor(MOST_SAMPLES_READ / samples));
      if (count > most)
        throw new UserError(
          `${formatCount(count)} traces of ${formatCount(samples)} samples are too many to hold. Take at most ${formatCount(most)} at a time, as in read(${most}), or choose a shorter window.`,
        );
      const traces: Trace[] = [];
      for await (const batch of backend.capture({ from, to: from + count }))
        traces.push(...tracesIn(batch, scale));
      return traces;
    },
    batches: () => backend.capture({ from: 0, to: total }),
    async call(given) {
      const input = inputOf('call', given, facts);
      return { input, ...(await backend.call(input)) };
    },
    async glitch(given, ...faults) {
      return backend.glitch(inputOf('glitch', given, facts), textsOf('glitch', faults.flat(), 'skip@c:120'));
    },
    async prepare(...steps) {
      return backend.prepare(textsOf('prepare', steps, 'align'));
    },
    async attack(name, options = {}) {
      textsOf('attack', [name], 'cpa');
      if (!((options as unknown) instanceof Object))
        throw refusal('attack', 'its options as an object', options);
      const texts = Object.entries<unknown>(options).map(
        ([option, value]) => [option, String(value)] as const,
      );
      return backend.attack(name, Object.fromEntries(texts));
    },
    async handIn(answer, form = 'key') {
      if (!ANSWER_FORMS.includes(form))
        throw refusal('handIn', `'${ANSWER_FORMS.join("' or '")}' last`, form);
      return backend.handIn(partsOf(answer, form, facts), form);
    },
  };
}
