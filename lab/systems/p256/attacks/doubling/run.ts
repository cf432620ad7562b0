// The doubling attack (Fouque and Valette, 2003). After the bits m, a call on 2P doubles [2m]P. A call
// on P doubles that same point one turn later, exactly if the next bit is 0. The attack predicts no
// value: it only sees whether two doublings drew the same power.
import { itemAt } from '../../../../../common/arrays.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { Target } from '../../../../core/target.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint } from '../../../../techniques/evidence.ts';
import { momentsOf } from '../../../../techniques/shapes.ts';
import { correlateCentred, deviationOf, meanOf } from '../../../../techniques/vectors.ts';
import { add, type Affine } from '../../../curves/affine.ts';
import { CONFIRMED, NOT_CONFIRMED, type ScalarMethod, scalarStep } from '../../../curves/secret.ts';
import { P256, P256_FIRMWARE, P256_SCALARS } from '../../curve.ts';
import { findDoublings, NO_DOUBLING, type Profile, profileOperations, samplesFor } from '../../operations.ts';
import { completeKey, placeBits, shownCounts, type Steps, withLastStep } from '../../reading.ts';
import { CALLS } from './attack.ts';

const KEY_BITS = 256;
/** How far a collision lies above pairs that cannot collide, in their standard deviations. */
const MARGIN = 6;
/** By chance, two blinded scalars share their first few bits. */
const MOST_CHANCE_COLLISIONS = 8;

const METHOD: ScalarMethod = {
  format: P256_SCALARS,
  spent: 'calls',
  guessed: 'Nothing. The device multiplies P, and then 2P.',
  predicted:
    'For a 0, a doubling of the first call has the same input as the doubling one turn earlier in the second.',
};

const AXES: PlotAxes = {
  title: 'How alike the two calls’ doublings are',
  xName: 'key bit (position)',
  yName: 'correlation of the two doublings',
  classNames: ['a collision: 0', 'no collision: 1'],
};

/** What the data adds to each doubling: its samples, less the mean doubling's. */
function residuesOf(samples: Float32Array, profile: Profile): { first?: number; residues: Float32Array[] } {
  const wave = { samples, scale: 1 };
  const { length } = profile.doubling;
  const starts = findDoublings(wave, profile, KEY_BITS);
  const { means } = momentsOf(wave, starts, length);
  const residues = starts.map((start) =>
    samples.subarray(start, start + length).map((sample, offset) => sample - (means[offset] as number)),
  );
  return { first: starts[0], residues };
}

function whyNone(collisions: number, pairs: number, { label }: Target): string {
  const seen = `${collisions === 0 ? 'None' : `Only ${collisions}`} of the ${pairs} pairs of doublings drew the same power.`;
  return label?.switches.coordinates === 'affine'
    ? `${seen} The two calls share no values, as happens when the scalar, the point or its coordinates are randomised.`
    : `${seen} The attack needs equal numbers, and two calls that reach one point by different routes hold it with different values of Z. Only affine coordinates give it one form.`;
}

async function* steps({ target, pace }: AttackContext): Steps {
  const session = await requireSession(target);
  const profile = await profileOperations(target, 'doubling');
  if (typeof profile === 'string') return scalarStep(METHOD, 0, profile);
  if (target.traceCount < CALLS)
    return scalarStep(METHOD, 0, `The calls ran out: the attack takes ${CALLS}.`);
  const observe = async (point: Affine): Promise<ReturnType<typeof residuesOf>> => {
    const { samples } = await session.call(P256_FIRMWARE.encode(point), samplesFor(profile, KEY_BITS));
    return residuesOf(samples, profile);
  };
  const { base } = P256_FIRMWARE;
  const once = await observe(base);
  const twice = await observe(add(P256, base, base) ?? base);
  if (once.first === undefined) return scalarStep(METHOD, CALLS, NO_DOUBLING);

  const likenesses = (lag: number): number[] =>
    once.residues
      .slice(lag, lag + twice.residues.length)
      .map((residue, turn) => correlateCentred([residue], twice.residues.slice(turn, turn + 1)));
  // Two turns apart the multiples are about 4m and 2m, so those pairs show what chance gives.
  const scores = likenesses(1);
  const strangers = likenesses(2);
  const threshold = meanOf(strangers) + MARGIN * deviationOf(strangers) || 0;
  const read = scores.map((score) => Number(score <= threshold));
  const collisions = read.filter((bit) => bit === 0).length;
  const isRead = collisions > MOST_CHANCE_COLLISIONS;

  const top = profile.topBit(once.first);
  const points = scores.map((score, turn): PlotPoint => [top - 1 - turn, score, itemAt(read, turn)]);
  const shown = (count: number): Partial<ScalarStep> => ({
    evidence: [plot({ ...AXES, threshold }, points.slice(0, count))],
    ...(isRead && { bits: placeBits(top, read.slice(0, count)) }),
  });
  for (const count of shownCounts(pace, read.length)) {
    const sofar = `At bit ${top - count} the two doublings ${read[count - 1] ? 'differ' : 'collide'}.`;
    yield scalarStep(METHOD, CALLS, sofar, { ...shown(count), progress: count / read.length });
  }

  const last = { ...shown(read.length), findings: [{ pairs: read.length, collisions, threshold }] };
  // No doubling follows the last bit.
  const key = await completeKey(target, read, 1);
  if (key)
    return scalarStep(
      METHOD,
      CALLS,
      `${collisions} pairs of doublings collided, one for each 0. ${CONFIRMED}`,
      {
        ...last,
        key,
      },
    );
  const why = isRead
    ? `${NOT_CONFIRMED} The noise has hidden a collision, or the window ends before the loop does.`
    : whyNone(collisions, read.length, target);
  return scalarStep(METHOD, CALLS, why, last);
}

export const run = withLastStep(steps);
