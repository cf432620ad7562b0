// What a call on a rig leaves, or why it gives no trace.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import type { Range } from '../../common/range.ts';
import type { Strike } from '../../emulator/faults/strikes.ts';
import type { Outcome } from '../../emulator/tracing/recorder.ts';
import { memoryLimit } from '../platform/memory.ts';

export interface Ending extends Outcome {
  /** Null unless it returned. */
  output: Uint8Array | null;
  /** r0. */
  returned: number | null;
  /** What the function returns, the low word first: nothing for `void`, and r0 where that is not known. */
  result: number[];
  /** Whether one of the firmware's own checks fired. An attacker is not told. */
  alarm: boolean;
  /** The variables that the device `keeps`. */
  kept: Uint8Array[];
}

export interface CallResult extends Ending {
  input: Uint8Array;
  group: number;
  strikes: Strike[];
  /** The window's cycles. */
  recorded: Range;
}

export function tooManySamples(): UserError {
  const { mode, samplesPerTrace } = memoryLimit();
  const where = mode === 'small' ? ' in the 256 MiB mode' : '';
  return new UserError(
    `A trace may have at most ${formatCount(samplesPerTrace)} samples${where}. Choose a shorter window.`,
  );
}

/** The device crashed or hung in a call that was to give a trace. */
export function noTrace(index: number, crash: string): UserError {
  return new UserError(`There is no trace ${formatCount(index)}: the device ${crash}`);
}
