// Checks a key on known inputs and outputs. Any one row may be corrupt, faulted or from a warm-up under another
// key, so a key is confirmed only if it fits most of the rows that are checked.
import { equalBytes } from '@noble/curves/utils.js';
import type { Batch, Target } from '../core/target.ts';

export interface Call {
  input: Uint8Array;
  output: Uint8Array;
}

export interface Agreement {
  agreeing: number;
  checked: number;
}

/** What a key gives for an input, or null if the input is not valid. */
type Compute = (input: Uint8Array) => Uint8Array | null | Promise<Uint8Array | null>;

/** The most rows that are kept of those that pass by, are read from a file, and are asked of a device. */
const MOST_SAMPLED = 64;
const MOST_READ = 15;
const MOST_CALLED = 5;

/** A row that was never filled in, or a result such as 0 or 1 that every key gives, says nothing of a key. */
const isBlank = (output: Uint8Array): boolean => new Set(output).size <= 2;

function callAt({ inputs, outputs, count }: Batch, row: number): Call {
  const rowOf = (bytes: Uint8Array): Uint8Array =>
    bytes.slice((row * bytes.length) / count, ((row + 1) * bytes.length) / count);
  return { input: rowOf(inputs), output: rowOf(outputs) };
}

/** Numbers from 0 to 1 that spread evenly, and keep step with no period, such as a fault in every third row. */
const goldenFraction = (index: number): number => (index * 0.618_033_988_75) % 1;

/** Rows that are spread over all the batches so far, leaving out the blank ones. */
export class CallSample {
  calls: (Call & { lot: number })[] = [];
  /** The share of the rows that is kept. */
  private share = 1;
  private seen = 0;

  /** Each output is cut to `outputSize` bytes. */
  constructor(private readonly outputSize: number) {}

  add(batch: Batch): void {
    for (let row = 0; row < batch.count; row++) {
      const lot = goldenFraction(this.seen++);
      if (lot >= this.share) continue;
      const call = callAt(batch, row);
      const output = call.output.subarray(0, this.outputSize);
      if (!isBlank(output)) this.calls.push({ input: call.input, output, lot });
      if (this.calls.length <= MOST_SAMPLED) continue;
      this.share /= 2;
      this.calls = this.calls.filter((kept) => kept.lot < this.share);
    }
  }
}

/** Rows from all over a file. A device's calls are slow and may be counted, so it gives the first of `taken`. */
export async function readCalls(target: Target, taken: number): Promise<Call[]> {
  const span = Math.min(target.traceCount, target.session ? Math.min(taken, MOST_CALLED) : Infinity);
  const count = Math.min(span, MOST_READ);
  const calls: Call[] = [];
  for (let index = 0; index < count; index++) {
    const start = Math.floor((index * span) / count);
    const end = Math.floor(((index + 1) * span) / count);
    const from = start + Math.floor(goldenFraction(index) * (end - start));
    for await (const batch of target.capture({ from, to: from + 1 }, { outputs: true, isRepeat: true }))
      calls.push(callAt(batch, 0));
  }
  return calls.filter(({ output }) => !isBlank(output));
}

export async function agreementOn(calls: Call[], compute: Compute): Promise<Agreement> {
  const agreement = { agreeing: 0, checked: 0 };
  for (const { input, output } of calls) {
    const computed = await compute(input);
    if (!computed) continue;
    agreement.checked++;
    if (equalBytes(computed, output.subarray(0, computed.length))) agreement.agreeing++;
  }
  return agreement;
}

export const isConfirmed = ({ agreeing, checked }: Agreement): boolean => 2 * agreeing > checked;

/** A sentence on the rows that disagree. There is none if all the rows agree, or none does. */
export function describeAgreement(agreement: Agreement): string | undefined {
  const { agreeing, checked } = agreement;
  if (agreeing === 0 || agreeing === checked) return undefined;
  return isConfirmed(agreement)
    ? `It fits ${agreeing} of the ${checked} rows that were checked; the rest may be corrupt, faulted or under another key.`
    : `The best key fits only ${agreeing} of the ${checked} rows that were checked, so it is not confirmed for the set: the rest may be corrupt, faulted or under other keys.`;
}

/** For each target of an attack on a curve or a pairing: the calls that keys are tried on, and how the best key did. */
const checks = new WeakMap<Target, { calls: Call[]; best?: Agreement }>();

/** Whether the key that `compute` uses fits the known calls. `taken` counts the traces that the attack has had. */
export async function confirmOnCalls(target: Target, compute: Compute, taken = 1): Promise<boolean> {
  const check = checks.get(target) ?? { calls: await readCalls(target, taken) };
  checks.set(target, check);
  const agreement = await agreementOn(check.calls, compute);
  if (!check.best || agreement.agreeing > check.best.agreeing) check.best = agreement;
  return isConfirmed(agreement);
}

/** `describeAgreement` for the best of the keys that `confirmOnCalls` has tried. */
export function describeBestKey(target: Target): string | undefined {
  const best = checks.get(target)?.best;
  return best && describeAgreement(best);
}
