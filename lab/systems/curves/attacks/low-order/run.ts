// Yen, Lien, Moon and Ha's chosen input, on a ladder. x = 1 has order 4, so its odd multiples have X = Z, and its even
// ones have X = 0 or Z = 0, whatever factor they carry. A step doubles an odd multiple exactly if it swapped, and then
// other products are zero than if it did not. A product of zeros draws less power for hundreds of cycles.
import { itemAt } from '../../../../../common/arrays.ts';
import { lastOf } from '../../../../core/pace.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Target } from '../../../../core/target.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import type { Trace } from '../../../../techniques/segments.ts';
import { sortIntoTwo } from '../../../../techniques/two-kinds.ts';
import { gapsOf } from '../../../../techniques/vectors.ts';
import { rehearseLoop, traceOfLoop } from '../../chosen-trace.ts';
import { curveOf, isAlwaysAdd } from '../../curve.ts';
import { type ScalarMethod, scalarStep } from '../../secret.ts';
import { readOneTrace } from '../../swap-walk.ts';
import type { attack } from './attack.ts';

/** Without a random factor the first points are small numbers, all of whose products draw little power. */
const SMALL_STEPS = 7;

/** Log-odds: those of a reading that is to be tried both ways, and of one that needs no measurement. */
const IN_DOUBT = 1;
const KNOWN = 50;

const HOW =
  'In one trace, the products of zero told which steps had swapped, and that gave the scalar’s bits.';

const ALIKE =
  'The steps do not fall into two kinds. Either the noise drowns the products of zero, or the device did not compute on this point.';

const NOTICED =
  'The steps spell out a scalar, but not the key. Every key sends this point to zero, and the device answered with a random point. So it noticed, and ran its loop on a random scalar. Less noise would not help.';

async function answersAtRandom(target: Target, input: Uint8Array): Promise<boolean> {
  const session = await requireSession(target);
  const { output } = await lastOf(session.inject([{ input, faults: [] }]));
  return output?.some(Boolean) ?? false;
}

/** The log-odds that each step swapped, or null if the steps look alike. */
function readSwaps(target: Target, trace: Trace, starts: number[]): Float64Array | null {
  const unusual = target.label?.switches.randomizePoint === 'true' ? 1 : SMALL_STEPS;
  const { logOdds, areDistinct } = sortIntoTwo(trace, starts, Math.min(...gapsOf(starts)), unusual);
  if (!areDistinct) return null;
  // Every scalar is a multiple of 4, so the last step doubles an even multiple. That tells which kind is which.
  const sign = -Math.sign(itemAt(logOdds, logOdds.length - 1));
  const odd = logOdds.map((each, step) =>
    step > 0 && step < unusual ? sign * Math.sign(each) * IN_DOUBT : sign * each,
  );
  // Always-add doubles the multiple that the step before it has left, so its readings come one step late.
  return isAlwaysAdd(target) ? Float64Array.of(...odd.subarray(1), -KNOWN) : odd;
}

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const { target, options, pace } = context;
  const firmware = curveOf(target);
  const { format, curve } = firmware;
  const x = options.point === 'minus-one' ? -1n : 1n;
  const input = firmware.encode({ x: (x + curve.prime) % curve.prime, y: 0n });
  const method: ScalarMethod = {
    format,
    spent: 'traces',
    guessed: `Whether each step doubles an odd multiple of the point x = ${String(x).replace('-', '−')}, or an even one.`,
    predicted: 'No value: only that other products are zero in the one kind of step than in the other.',
  };
  const stepName = isAlwaysAdd(target) ? 'always_add_step' : 'ladder_step';

  const failure = (await answersAtRandom(target, input)) ? NOTICED : undefined;

  let starts: number[] | undefined;
  for (let traces = 1; traces <= target.traceCount; traces++) {
    const trace = await traceOfLoop(target, input);
    if (trace.samples.length === 0) {
      const explanation =
        'The device refused this point before its loop began, so the trace has no step to read.';
      yield scalarStep(method, traces, explanation);
      return;
    }
    starts ??= stopsOf(await rehearseLoop(target, input, stepName), stepName);
    const swaps = readSwaps(target, trace, starts);
    if (!swaps) {
      yield scalarStep(method, traces, ALIKE);
      return;
    }
    const reader = {
      stepCount: starts.length,
      read: () => swaps,
      telling: 1,
      tried: 1,
      separation: Infinity,
    };
    const isWatched = pace === 'watched' && traces === 1;
    for await (const step of readOneTrace(
      { target, method, reader, unreadable: ALIKE, how: HOW },
      isWatched,
      trace,
    )) {
      // One misread step spoils a trace, and the next trace has other noise.
      const willRetry = !step.confirmed && traces < target.traceCount;
      const explanation = step.confirmed ? step.explanation : (failure ?? step.explanation);
      yield {
        ...step,
        explanation,
        traces,
        progress: willRetry ? Math.min(step.progress, 0.99) : step.progress,
      };
      if (step.confirmed) return;
    }
  }
}
