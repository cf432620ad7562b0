// Answers a script's requests, within its budgets. It has the target, and knows neither the key nor the seed.
import { UserError } from '../../../common/errors.ts';
import { countOf } from '../../../common/format.ts';
import type { Device } from '../../core/device.ts';
import type { Batch, Target } from '../../core/target.ts';
import { prepared } from '../../traces/prepare/prepare.ts';
import type { Job } from '../../workers/job.ts';
import type { Withheld } from './analysis.ts';
import { confirmAnswer, type HandedIn } from './answers.ts';
import type { AttackResult } from './api.ts';
import { callsOn, factsOf } from './backend.ts';
import type { Request } from './messages.ts';
import { describeWithheld, tracesPerRequest } from './runtime.ts';

/** Each of these ends a loop that would otherwise go on for ever. */
const MOST_REREADS = 64;
const MOST_USES = { prepare: 32, attack: 16, handIn: 16 };

export interface Bounds {
  job: Job;
  target: Target;
  /** What the device is sold as. */
  device?: Device;
  withheld: Withheld[];
  /** Runs one of our attacks. */
  attack: (target: Target, name: string, options: Record<string, string>) => Promise<AttackResult>;
}

export class Requests {
  /** How far into the traces the script has read, and how many calls it has made. */
  traces = 0;
  calls = 0;
  /** The last answer, or the first that was confirmed. Only that one has a `key`. */
  answer?: HandedIn & { key: Uint8Array | null };
  private readonly sets: { target: Target; next: number }[];
  private readonly device;
  private readonly uses = { prepare: 0, attack: 0, handIn: 0 };
  private rereads = 0;

  constructor(private readonly bounds: Bounds) {
    this.sets = [{ target: bounds.target, next: 0 }];
    this.device = callsOn(() => Promise.resolve(bounds.target));
  }

  private setNumbered(number: number): Requests['sets'][number] {
    const set = this.sets[number];
    if (!set) throw new UserError('There is no such set of traces.');
    return set;
  }

  private async capture({ set: number, from, to }: Extract<Request, { kind: 'capture' }>): Promise<Batch[]> {
    const set = this.setNumbered(number);
    const { target } = set;
    if (from >= to || to > Math.min(target.traceCount, from + tracesPerRequest(factsOf(target))))
      throw new UserError('There are no such traces.');
    if (from < set.next && ++this.rereads > MOST_REREADS)
      throw new UserError(
        `The script has gone back to earlier traces ${MOST_REREADS} times. Read them once, before the loop, and keep them in a variable.`,
      );
    set.next = to;
    const batches = [];
    let reached = from;
    for await (const { samples, count, width, lengths, inputs, outputs, groups } of target.capture({
      from,
      to,
    })) {
      // A view would take all of its buffer along, and that may hold more than was measured.
      batches.push({
        samples: samples.slice(),
        count,
        width,
        lengths: lengths.slice(),
        inputs: inputs.slice(),
        outputs: outputs.slice(),
        groups: groups.slice(),
      });
      reached += count;
      this.traces = Math.max(this.traces, reached);
    }
    return batches;
  }

  private spendCall(): void {
    const budget = this.bounds.target.traceCount;
    if (this.calls >= budget)
      throw new UserError(`The bench allows ${countOf(budget, 'call')}, and the script has made them all.`);
    this.calls++;
  }

  private spendUse(name: keyof typeof MOST_USES): void {
    if (++this.uses[name] > MOST_USES[name])
      throw new UserError(`A script may use bench.${name} at most ${MOST_USES[name]} times.`);
  }

  /** Throws a UserError whose message the script may see. */
  async answerTo(request: Request): Promise<unknown> {
    const { job, target, device, withheld, attack } = this.bounds;
    if (withheld.includes(request.kind as Withheld))
      throw new UserError(describeWithheld(`bench.${request.kind}`));
    switch (request.kind) {
      case 'capture':
        return this.capture(request);
      case 'call': {
        this.spendCall();
        const { output, cycles, samples } = await this.device.call(request.input);
        return { output: output.slice(), cycles, samples };
      }
      case 'glitch': {
        this.spendCall();
        const { output, cycles } = await this.device.glitch(request.input, request.faults);
        return { output: output?.slice() ?? null, cycles };
      }
      case 'prepare': {
        this.spendUse('prepare');
        const made = await prepared(job, this.setNumbered(request.set).target, request.steps, {
          signal: job.signal,
        });
        return { facts: factsOf(made, device), set: this.sets.push({ target: made, next: 0 }) - 1 };
      }
      case 'attack': {
        this.spendUse('attack');
        const result = await attack(this.setNumbered(request.set).target, request.name, request.options);
        this.traces = Math.max(this.traces, result.traces);
        return result;
      }
      case 'handIn': {
        this.spendUse('handIn');
        const { form, parts } = request;
        const key = await confirmAnswer(target, request, device);
        if (key || !this.answer?.key) this.answer = { form, parts, key };
        return key !== null;
      }
    }
  }
}
