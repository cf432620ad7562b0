// Simple power analysis of one trace. A doubling and an addition have different shapes, and
// double-and-add adds only for a 1, so the order of the shapes spells the key.
import { itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotAxes, type PlotPoint, TURN_AXES } from '../../../../techniques/evidence.ts';
import { firstTrace, type Wave } from '../../../../techniques/segments.ts';
import { findShape } from '../../../../techniques/shapes.ts';
import { learnValues } from '../../../../techniques/values.ts';
import { gapsOf } from '../../../../techniques/vectors.ts';
import {
  canConfirm,
  CONFIRMED,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
  toKey,
} from '../../../curves/secret.ts';
import { P256_SCALARS } from '../../curve.ts';
import { findDoublings, NO_DOUBLING, type Profile, profileOperations } from '../../operations.ts';
import { completeKey, placeBits, scalarOf, shownCounts, type Steps, withLastStep } from '../../reading.ts';
import type { attack } from './attack.ts';

/** What one trace shows, turn by turn. A turn starts with a doubling, or with a uniform block. */
interface Reading {
  method: ScalarMethod;
  /** For each turn, 1 if it adds to the running point. */
  adds: number[];
  /** Whether all turns look alike. */
  isBlind?: boolean;
  axes: PlotAxes;
  /** What was measured of each turn. The last turn has no length, and so may have nothing. */
  levels: number[];
}

const BY_SHAPES: ScalarMethod = {
  format: P256_SCALARS,
  spent: 'traces',
  guessed: 'Nothing. Each doubling and addition is found by its shape, which a second device has shown.',
  predicted: 'A doubling with an addition after it is a 1, and a doubling alone is a 0.',
};

const LENGTHS = { ...TURN_AXES, title: 'How long each turn of the loop takes' };

function readShapes(
  wave: Wave,
  { doubling, addition }: Profile,
  starts: number[],
): Reading & { sums: number[] } {
  const sums = starts.map((start, turn) => {
    // A check of the point may come between the two, and is shorter than a doubling.
    const to = Math.min(starts[turn + 1] ?? Infinity, start + 3 * doubling.length);
    return (addition && findShape(wave, addition, { from: start + doubling.length - 8, to })) ?? -1;
  });
  const adds = sums.map((start) => Number(start >= 0));
  const axes = {
    ...LENGTHS,
    classNames: addition ? ['a doubling alone', 'a doubling and an addition'] : ['a uniform block'],
  };
  return { method: BY_SHAPES, adds, sums, axes, levels: gapsOf(starts) };
}

/** No doubling follows the last turn, so that one has no length, and is read as a 0. */
function readLengths(bitOfLength: (length: number) => number, starts: number[]): Reading {
  const lengths = gapsOf(starts);
  const adds = [...lengths.map(bitOfLength), 0];
  const axes = { ...LENGTHS, classNames: ['a turn that skips the branch', 'a turn that takes it'] };
  const method = {
    ...BY_SHAPES,
    guessed: 'Nothing. All turns have one shape, but a second device has shown that they differ in length.',
    predicted: 'A branch on the key bit makes a turn a few cycles longer for a 1.',
  };
  return { method, adds, axes, levels: lengths };
}

/** `starts` are those of the additions, or of the uniform blocks. */
function readValues(wave: Wave, { own, doubling, addition }: Profile, starts: number[]): Reading {
  const reader = learnValues(own, addition ?? doubling);
  const levels = starts.map((start) => reader.levelAt(wave, start) - reader.threshold);
  const adds = levels.map((level) => Number(level > 0));
  const axes = {
    title: `The ${reader.offsets.length} samples of each turn whose data tells most`,
    xName: 'turn of the loop',
    yName: 'power above the threshold (leaked bits)',
    classNames: addition ? ['sum dropped', 'sum kept'] : ['DBL+V', 'ADD'],
    threshold: 0,
  };
  const method = {
    ...BY_SHAPES,
    guessed: 'Nothing. A second device has shown at which samples the data of the two cases differs most.',
    predicted: addition
      ? 'The mask that selects the sum is all ones for a 1, and all zeros for a 0.'
      : 'V is all zeros in DBL+V, and that row holds a random value in ADD.',
  };
  return { method, adds, axes, levels };
}

/** By shape; where that says nothing, by length; and then by values, if asked. */
function readTrace(wave: Wave, profile: Profile, starts: number[], readsValues: boolean): Reading {
  const shapes = readShapes(wave, profile, starts);
  const areAlike = starts.length > 0 && shapes.adds.every((adds) => adds === Number(!profile.isUniform));
  if (!areAlike) return shapes;
  if (profile.bitOfLength) return readLengths(profile.bitOfLength, starts);
  if (!readsValues) return { ...shapes, isBlind: true };
  return readValues(wave, profile, profile.isUniform ? starts : shapes.sums);
}

/** A uniform ADD is a turn of its own, and makes the bit before it a 1. After the last turn there is none. */
function bitsOf(adds: number[], { isUniform }: Profile): number[] {
  return isUniform ? adds.flatMap((isAdd, turn) => (isAdd ? [] : (adds[turn + 1] ?? 0))) : adds;
}

function whyAlike(turns: number, { isUniform }: Profile): string {
  const count = formatCount(turns);
  return isUniform
    ? `All ${count} operations have one shape, and their lengths do not follow the key, so a doubling cannot be told from an addition. Their number gives only the scalar’s length plus its count of ones.`
    : `Each of the ${count} doublings has an addition after it, whatever its bit, so the shapes give only the scalar’s length.`;
}

async function* steps({ target, pace, options }: AttackContext<typeof attack>): Steps {
  const profile = await profileOperations(target, 'spa');
  if (typeof profile === 'string') return scalarStep(BY_SHAPES, 1, profile);
  const wave = await firstTrace(target);
  const starts = findDoublings(wave, profile);
  const reading = readTrace(wave, profile, starts, options.reads === 'values');
  const { method, adds, axes, levels, isBlind } = reading;
  const points = levels.map((level, turn): PlotPoint => [turn + 1, level, itemAt(adds, turn)]);

  const read = bitsOf(adds, profile);
  // Bits beyond the 256th are those of k + rn, which say nothing of k's until all are known.
  const isKey = !isBlind && read.length > 0 && read.length < 256;

  const shown = (turns: number): Partial<ScalarStep> => ({
    evidence: [plot(axes, points.slice(0, turns))],
    ...(isKey && {
      bits: placeBits(
        profile.topBit(itemAt(starts, 0)),
        read.slice(0, bitsOf(adds.slice(0, turns), profile).length),
      ),
    }),
  });
  for (const turns of shownCounts(pace, starts.length)) {
    const sofar = `Turn ${turns} of ${starts.length} is read as: ${axes.classNames[itemAt(adds, turns - 1)]}.`;
    yield scalarStep(method, 1, sofar, { ...shown(turns), progress: turns / starts.length });
  }

  const ones = adds.filter(Boolean).length;
  const findings: ScalarStep['findings'] = [
    isBlind && profile.isUniform ? { blocks: adds.length } : { doublings: read.length, additions: ones },
  ];
  const conclude = (explanation: string, rest?: Partial<ScalarStep>): ScalarStep =>
    scalarStep(method, 1, explanation, { ...shown(starts.length), findings, ...rest });
  // The last bits are tried both ways: the last turn has no length, and unblinding a point looks like a 1.
  const key = await completeKey(target, read.slice(0, -2), 2);
  const blinded = read.length >= 256 ? 'It was blinded, k + rn, and modulo n that is the key. ' : '';
  if (key) return conclude(`One trace spelt out the scalar. ${blinded}${CONFIRMED}`, { key });
  if (starts.length === 0) return conclude(NO_DOUBLING);
  if (isBlind) return conclude(whyAlike(starts.length, profile));
  const explanation = canConfirm(target)
    ? `${NOT_CONFIRMED} The noise has hidden an operation, or the window ends before the loop does.`
    : 'There is no public key to check these bits on.';
  // This key is the attack's best answer, but not a confirmed one.
  return { ...conclude(explanation), key: toKey(P256_SCALARS, scalarOf(read) % P256_SCALARS.order) };
}

export const run = withLastStep(steps);
