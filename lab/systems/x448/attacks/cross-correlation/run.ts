// Two samples that show the same value rise and fall together, whatever that value is. So they tell which
// of one step's points the next step takes up, with no model of the data, and randomising it is no help.
// Witteman, van Woudenberg and Menarini did this across traces to operands that are shared; Hanley, Kim
// and Tunstall within one trace to a result that is used again, which is all that a ladder offers.
import { formatCount } from '../../../../../common/format.ts';
import type { Evidence, ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotPoint } from '../../../../techniques/evidence.ts';
import type { Trace } from '../../../../techniques/segments.ts';
import { addScaled, meanOf } from '../../../../techniques/vectors.ts';
import { isAlwaysAdd } from '../../../curves/curve.ts';
import { FEWEST_STEADY } from '../../../curves/options.ts';
import { type ScalarMethod, scalarStep } from '../../../curves/secret.ts';
import { readAverage, readOneTrace } from '../../../curves/swap-walk.ts';
import { X448_SCALARS } from '../../curve.ts';
import type { attack } from './attack.ts';
import { type Collisions, correlationOfSums, learnCollisions } from './collision-reader.ts';

/** Each step's sums over all the traces so far. */
class Pool {
  private readonly steps = new Map<number, Collisions>();

  add(step: number, collisions: Collisions): void {
    const known = this.steps.get(step);
    if (known) for (const kind of [0, 1] as const) addScaled(known[kind], collisions[kind], 1);
    else this.steps.set(step, collisions);
  }

  /** The mean correlation of each step's better set of pairs, and of its other. */
  get summary(): string {
    const rows = [...this.steps.values()].map((collisions) => collisions.map(correlationOfSums));
    const mean = (pick: (...values: number[]) => number): string =>
      (meanOf(rows.map((row) => pick(...row))) || 0).toFixed(2);
    return `At a typical step, one set of pairs correlates at ${mean(Math.max)}, and the other at ${mean(Math.min)}.`;
  }

  evidence(classNames: string[]): Evidence {
    const points = [...this.steps].flatMap(([step, collisions]) =>
      collisions.map((sums, kind): PlotPoint => [step, correlationOfSums(sums), kind]),
    );
    const axes = {
      title: 'How each step correlates with the next',
      xName: 'step of the loop (count)',
      yName: 'correlation',
      classNames,
    };
    return plot(axes, points);
  }
}

const WORDING = {
  alwaysAdd: {
    guessed: 'Whether the next doubling takes the sum, for a 1, or the old point, for a 0.',
    classNames: ['with the old point', 'with the sum'],
  },
  ladder: {
    guessed:
      'Whether a step doubles the last step’s double or its sum, which is the XOR of two neighbouring bits.',
    classNames: ['if the double is doubled', 'if the sum is doubled'],
  },
};

export async function* run({
  target,
  statistics,
  options,
  pace,
}: AttackContext<typeof attack>): AsyncGenerator<ScalarStep, void> {
  const { guessed, classNames } = WORDING[isAlwaysAdd(target) ? 'alwaysAdd' : 'ladder'];
  const method: ScalarMethod = {
    format: X448_SCALARS,
    spent: 'traces',
    guessed,
    predicted: 'No value: only that two samples correlate if they show the same one.',
  };
  const isFew = target.traceCount < FEWEST_STEADY;
  if (isFew && options.correlate === 'across') {
    const explanation = `Correlating across traces takes at least ${FEWEST_STEADY}. With fewer, correlate within one.`;
    yield scalarStep(method, target.traceCount, explanation);
    return;
  }

  const reader = await learnCollisions(target, statistics);
  const pool = new Pool();
  const read = (trace: Trace): Float64Array =>
    Float64Array.from(reader.collide(trace), (collisions, step) => {
      if (collisions) pool.add(step, collisions);
      return collisions ? reader.logOdds(collisions) : NaN;
    });
  const unreadable = `Even on the attacker’s own device, none of ${formatCount(reader.tried)} pairs of samples clearly collides, so the readings are guesses. The noise drowns the likeness.`;
  const ladder = { target, method, reader: { ...reader, read }, unreadable };
  const isWithin = isFew || options.correlate === 'within';
  const steps = isWithin
    ? readOneTrace(ladder, pace === 'watched')
    : readAverage(ladder, pace, FEWEST_STEADY);
  for await (const step of steps) {
    const isPooling = !isWithin && step.progress < 1;
    yield {
      ...step,
      explanation: isPooling ? `${pool.summary} ${step.explanation}` : step.explanation,
      evidence: [pool.evidence(classNames), ...step.evidence],
    };
  }
}
