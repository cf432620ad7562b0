// What became of the faults that were aimed at a call.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import type { Firmware } from '../firmware/elf.ts';
import { describeAddress } from '../firmware/symbols.ts';
import type { Outcome } from '../tracing/recorder.ts';
import { type Fault, formatFault } from './fault.ts';

/** Where a fault landed, and what it did there. */
export interface Strike {
  fault: Fault;
  /** The instruction's number, first cycle and address. */
  instruction: number;
  cycle: number;
  address: number;
  /** Null for a skip. */
  change: { bits: number; before: bigint; after: bigint } | null;
}

/** The end of a sentence about it. Nothing for a skip. */
export function describeChange({ change }: Strike): string {
  if (!change) return '';
  const hex = (value: bigint): string => `0x${value.toString(16).padStart(change.bits / 4, '0')}`;
  const { before, after } = change;
  return `: ${hex(before)} ${before === after ? 'stayed as it was' : `became ${hex(after)}`}`;
}

export function describeStrike(firmware: Firmware, strike: Strike): string {
  const { fault, instruction, cycle, address } = strike;
  const where = `${formatFault(fault)} struck instruction ${formatCount(instruction)}, in cycle ${formatCount(cycle)}, at ${describeAddress(firmware, address)}`;
  return `${where}${describeChange(strike)}.`;
}

/** Refuses a fault that a user aimed at nothing. One that only an earlier fault brings within reach is fine. */
export function checkStrikes(faults: Fault[], strikes: Strike[], clean: Outcome, faulted: Outcome): void {
  for (const fault of faults) {
    const [count, unit] =
      fault.unit === 'i'
        ? (['instructions', 'instructions'] as const)
        : (['cycles', 'modelled cycles'] as const);
    // A call that crashes has begun one instruction more than it counts.
    const length = Math.max(...[clean, faulted].map((run) => run[count] + Number(run.ending === 'crashed')));
    if (fault.at < length) continue;
    throw new UserError(
      `The fault ${formatFault(fault)} is outside the run: the call has ${formatCount(clean[count])} ${unit}, numbered from 0.`,
    );
  }
  for (const { fault, change } of strikes) {
    if (!('bit' in fault) || !change?.bits || fault.bit < change.bits) continue;
    throw new UserError(
      `The fault ${formatFault(fault)} is on a place of only ${change.bits} bits, numbered from 0.`,
    );
  }
}
