// Simple power analysis of one trace. A doubling and an addition have different shapes, and
// double-and-add adds only for a 1, so the order of the shapes spells the key.
import { formatCount } from '../../../../../common/format.ts';
import type { Evidence, ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { firstTrace, gapsOf } from '../../../../techniques/segments.ts';
import { findShape, type Wave } from '../../../../techniques/shapes.ts';
import { canConfirm, CONFIRMED, NOT_CONFIRMED, toKey } from '../../../curves/secret.ts';
import { P256_SCALARS } from '../../curve.ts';
import { findDoublings, NO_DOUBLING, type Study, studyOperations } from '../../operations.ts';
import {
  completeKey,
  type Dot,
  evidenceOf,
  found,
  isShown,
  type Method,
  placeBits,
  runOf,
  scalarOf,
  stepOf,
  type Steps,
} from '../../reading.ts';
import { learnValues } from '../../values.ts';
import type { attack } from './attack.ts';

/** What one trace shows, turn by turn. A turn starts with a doubling, or with a uniform block. */
interface Reading {
  method: Method;
  /** For each turn, 1 if it adds to the running point. */
  adds: number[];
  /** Whether all turns look alike. */
  isBlind?: boolean;
  /** For the first so many turns. */
  plot(count: number): Evidence;
}

const BY_SHAPES: Method = {
  spent: 'traces',
  guessed: 'Nothing. Each doubling and addition is found by its shape, which a second device has shown.',
  predicted: 'A doubling with an addition after it is a 1, and a doubling alone is a 0.',
};

const LENGTHS = {
  title: 'How long each turn of the loop takes',
  xName: 'turn of the loop',
  yName: 'length (modelled cycles)',
};

function readShapes(
  wave: Wave,
  { doubling, addition }: Study,
  starts: number[],
): Reading & { sums: number[] } {
  const sums = starts.map((start, turn) => {
    // A check of the point may come between the two, and is shorter than a doubling.
    const to = Math.min(starts[turn + 1] ?? Infinity, start + 3 * doubling.length);
    return (addition && findShape(wave, addition, { from: start + doubling.length - 8, to })) ?? -1;
  });
  const adds = sums.map((start) => Number(start >= 0));
  const dots = gapsOf(starts).map((cycles, turn): Dot => [turn + 1, cycles, adds[turn] ?? 0]);
  const chart = {
    ...LENGTHS,
    classNames: addition ? ['a doubling alone', 'a doubling and an addition'] : ['a uniform block'],
  };
  return { method: BY_SHAPES, adds, sums, plot: (count) => evidenceOf(chart, dots.slice(0, count), null) };
}

/** No doubling follows the last turn, so that one has no length, and is read as a 0. */
function readLengths(bitOfLength: (length: number) => number, starts: number[]): Reading {
  const lengths = gapsOf(starts);
  const adds = [...lengths.map(bitOfLength), 0];
  const dots = lengths.map((cycles, turn): Dot => [turn + 1, cycles, adds[turn] ?? 0]);
  const chart = { ...LENGTHS, classNames: ['a turn that skips the branch', 'a turn that takes it'] };
  const method: Method = {
    spent: 'traces',
    guessed: 'Nothing. All turns have one shape, but a second device has shown that they differ in length.',
    predicted: 'A branch on the key bit makes a turn a few cycles longer for a 1.',
  };
  return { method, adds, plot: (count) => evidenceOf(chart, dots.slice(0, count), null) };
}

/** `starts` are those of the additions, or of the uniform blocks. */
function readValues(wave: Wave, { own, doubling, addition }: Study, starts: number[]): Reading {
  const reader = learnValues(own, addition ?? doubling);
  const levels = starts.map((start) => reader.levelAt(wave, start) - reader.threshold);
  const adds = levels.map((level) => Number(level > 0));
  const dots = levels.map((level, turn): Dot => [turn + 1, level, adds[turn] ?? 0]);
  const chart = {
    title: `The ${reader.offsets.length} samples of each turn whose data tells most`,
    xName: 'turn of the loop',
    yName: 'power above the threshold (leaked bits)',
    classNames: addition ? ['sum dropped', 'sum kept'] : ['DBL+V', 'ADD'],
  };
  const method: Method = {
    spent: 'traces',
    guessed: 'Nothing. A second device has shown at which samples the data of the two cases differs most.',
    predicted: addition
      ? 'The mask that selects the sum is all ones for a 1, and all zeros for a 0.'
      : 'V is all zeros in DBL+V, and that row holds a random value in ADD.',
  };
  return { method, adds, plot: (count) => evidenceOf(chart, dots.slice(0, count), 0) };
}

/** By shape; where that says nothing, by length; and then by values, if asked. */
function readTrace(wave: Wave, study: Study, starts: number[], readsValues: boolean): Reading {
  const shapes = readShapes(wave, study, starts);
  const areAlike = starts.length > 0 && shapes.adds.every((adds) => adds === Number(!study.isUniform));
  if (!areAlike) return shapes;
  if (study.bitOfLength) return readLengths(study.bitOfLength, starts);
  return readsValues
    ? readValues(wave, study, study.isUniform ? starts : shapes.sums)
    : { ...shapes, isBlind: true };
}

/** A uniform ADD is a turn of its own, and makes the bit before it a 1. */
function bitsOf(adds: number[], { isUniform }: Study): number[] {
  return isUniform ? adds.flatMap((isAdd, turn) => (isAdd ? [] : (adds[turn + 1] ?? 0))) : adds;
}

function whyAlike(turns: number, { isUniform }: Study): string {
  const count = formatCount(turns);
  return isUniform
    ? `All ${count} operations have one shape, and their lengths do not follow the key, so a doubling cannot be told from an addition. Their number gives only the scalar’s length plus its count of ones.`
    : `Each of the ${count} doublings has an addition after it, whatever its bit, so the shapes give only the scalar’s length.`;
}

async function* steps({ target, pace, options }: AttackContext<typeof attack>): Steps {
  const study = await studyOperations(target, 'spa');
  if (typeof study === 'string') return stepOf(BY_SHAPES, 1, study);
  const wave = await firstTrace(target);
  const starts = findDoublings(wave, study);
  const reading = readTrace(wave, study, starts, options.reads === 'values');
  const { method, adds, isBlind } = reading;

  const read = bitsOf(adds, study);
  // Bits beyond the 256th are those of k + rn, which say nothing of k's until all are known.
  const isKey = !isBlind && read.length > 0 && read.length < 256;
  const top = study.topBit(starts[0] ?? 0);
  const shown = (turns: number): Partial<ScalarStep> => ({
    evidence: [reading.plot(turns)],
    ...(isKey && { bits: placeBits(top, read.slice(0, bitsOf(adds.slice(0, turns), study).length)) }),
  });
  for (let turns = 1; turns < starts.length; turns++) {
    if (!isShown(pace, turns)) continue;
    const sofar = `Turn ${turns} of ${starts.length} is read as: ${reading.plot(0).classNames[adds[turns - 1] ?? 0]}.`;
    yield stepOf(method, 1, sofar, { ...shown(turns), progress: turns / starts.length });
  }

  const ones = adds.filter(Boolean).length;
  const findings: ScalarStep['findings'] = [
    isBlind && study.isUniform ? { blocks: adds.length } : { doublings: read.length, additions: ones },
  ];
  const conclude = (explanation: string, rest?: Partial<ScalarStep>): ScalarStep =>
    stepOf(method, 1, explanation, { ...shown(starts.length), findings, ...rest });
  // The last bits are tried both ways: the last turn has no length, and unblinding a point looks like a 1.
  const key = await completeKey(target, read.slice(0, -2), 2);
  const blinded = read.length >= 256 ? 'It was blinded, k + rn, and modulo n that is the key. ' : '';
  if (key) return conclude(`One trace spelt out the scalar. ${blinded}${CONFIRMED}`, found(key));
  if (starts.length === 0) return conclude(NO_DOUBLING);
  if (isBlind) return conclude(whyAlike(starts.length, study));
  const guess = { key: toKey(P256_SCALARS, scalarOf(read) % P256_SCALARS.order) };
  if (!canConfirm(target)) return conclude('There is no public key to check these bits on.', guess);
  return conclude(
    `${NOT_CONFIRMED} The noise has hidden an operation, or the window ends before the loop does.`,
    guess,
  );
}

export const run = runOf(steps);
