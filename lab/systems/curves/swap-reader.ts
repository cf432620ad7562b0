// Learns on a second device to tell a swap that exchanges its points from one that does not.
import { itemAt } from '../../../common/arrays.ts';
import { numbersIn } from '../../../common/range.ts';
import { type Debugged, stopsOf } from '../../core/second-device.ts';
import type { Target } from '../../core/target.ts';
import { type Example, learnDiscriminant, type Quality } from '../../techniques/discriminant.ts';
import { align, cut, follow, meanSegment, type Segment, type Trace } from '../../techniques/segments.ts';
import { addScaled } from '../../techniques/vectors.ts';
import { curveOf, isAlwaysAdd, swapFunction } from './curve.ts';
import { debugLike, openUnprotected, ownScalar, profileTraces, UNUSUAL_STEPS } from './second-device.ts';
import { toBits } from './secret.ts';

/** Single samples show a mask. Products of two show whether two values are the same. */
export type Distinguisher = 'mask' | 'operands';

/** Its quality is as measured on the second device. */
export interface SwapReader extends Quality {
  /** The steps of the device's loop. */
  stepCount: number;
  /** The log-odds that a step swapped, for each step in turn. It is NaN if the trace does not hold that step. */
  read(trace: Trace): Float64Array;
}

/** A limb is stored within this many cycles of being loaded. */
const MOST_LAG = 24;

/** Checks at random times, and the counter that skips zeros, move the later steps. */
function isIrregular({ label }: Target): boolean {
  return label?.switches.verifyEvery === 'random' || label?.switches.counter === 'index';
}

/**
 * The sample at which each step's swap begins. Double-and-always-add swaps twice in a step, by the bit: the first
 * swap is read. A ladder swaps by the XOR of two bits, and once more after its last step.
 */
export function stepSwaps(target: Target, debugged: Debugged): number[] {
  const swaps = stopsOf(debugged, swapFunction(target));
  return isAlwaysAdd(target) ? swaps.filter((_, index) => index % 2 === 0) : swaps.slice(0, -1);
}

/** What `take` cuts from the second device's traces at each of its swaps. An example's kind is 1 if the step swapped. */
export async function swapExamples(
  second: Target,
  starts: number[],
  take: (trace: Trace, start: number) => Segment,
): Promise<Example[]> {
  const scalar = ownScalar(curveOf(second).format);
  const swapped = toBits(isAlwaysAdd(second) ? scalar : scalar ^ (scalar >> 1n), starts.length).reverse();
  const examples: Example[] = [];
  for await (const trace of profileTraces(second)) {
    for (let step = UNUSUAL_STEPS; step < starts.length; step++) {
      const segment = take(trace, itemAt(starts, step));
      if (segment) examples.push({ segment, kind: itemAt(swapped, step) });
    }
  }
  return examples;
}

export async function learnSwaps(target: Target, distinguisher: Distinguisher): Promise<SwapReader> {
  const second = await openUnprotected(target);
  const swap = swapFunction(target);
  // A swap lasts until always-add's second swap, or until the ladder's step.
  const next = isAlwaysAdd(target) ? swap : 'ladder_step';
  const [own, timed] = await Promise.all([
    debugLike(second, ...new Set([swap, next])),
    debugLike(target, swap),
  ]);
  const ownStarts = stepSwaps(target, own);
  const starts = stepSwaps(target, timed);
  const length = itemAt(stopsOf(own, next), next === swap ? 1 : 0) - itemAt(ownStarts, 0);

  const examples = await swapExamples(second, ownStarts, (trace, start) => cut(trace, start, length));
  const shape = meanSegment(examples.map(({ segment }) => segment));
  for (const { segment } of examples) addScaled(segment, shape, -1);
  const lags = distinguisher === 'mask' ? [0] : numbersIn({ from: 1, to: MOST_LAG + 1 });
  const { logOdds, ...quality } = learnDiscriminant(examples, lags);

  const locate = isIrregular(target) ? follow : align;
  return {
    ...quality,
    stepCount: starts.length,
    read: (trace) =>
      Float64Array.from(locate(trace, starts, shape), (start) => {
        const segment = cut(trace, start, length);
        if (!segment) return NaN;
        addScaled(segment, shape, -1);
        return logOdds(segment);
      }),
  };
}
