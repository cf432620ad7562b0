// Reads the power of the words of X, Y and Z that a doubling leaves. The attacker's own
// device, whose every value can be computed, shows which samples follow each word.
import { columnOf, itemAt, upTo } from '../../../../../common/arrays.ts';
import type { Target } from '../../../../core/target.ts';
import { weightOfWord } from '../../../../statistics/limbs.ts';
import type { Hypothesis } from '../../../../techniques/context.ts';
import { powerAt, type Wave } from '../../../../techniques/segments.ts';
import { momentsOf } from '../../../../techniques/shapes.ts';
import { addScaled, correlateCentred, meanOf, placesOfGreatest } from '../../../../techniques/vectors.ts';
import { OWN_SCALAR, type Profile } from '../../operations.ts';
import { startWalk, type Triple } from './walk.ts';

const MOST_TAPS = 4;
/** A sample that follows a word less well than this share of the best one is left out. */
const LEAST_MERIT = 0.7;
/** So many of the attacker's own doublings are kept back, to measure the reader on. */
const HELD_BACK = 48;

const weightsOf = (number: bigint, wordCount: number): number[] =>
  upTo(wordCount).map((index) => weightOfWord(Number(BigInt.asUintN(32, number >> BigInt(32 * index)))));

const predictWeights = (point: Triple): number[] => point.flatMap((each) => weightsOf(each, 8));

/** A reduction ends by passing a number through four registers, so each high word replaces a low one. */
const predictDistances = (point: Triple): number[] =>
  point.flatMap((each) => weightsOf(each ^ (each >> 128n), 4));

/** Each word less its mean over the traces. A row is a trace. */
export function centred(rows: number[][]): number[][] {
  const means = itemAt(rows, 0).map((_, word) => meanOf(columnOf(rows, word)));
  return rows.map((row) => row.map((value, word) => value - (means[word] as number)));
}

export interface WordReader {
  wordCount: number;
  predict(doubled: Triple): number[];
  /** For each word, the mean power of its samples in the doubling that starts there. */
  read(wave: Wave, start: number): number[];
  /** The correlation that a right guess has on the attacker's own device. */
  expected: number;
}

/** What each doubling of the attacker's own trace left. */
function ownPoints(target: Target, { own, ownCoordinates }: Profile): Triple[] {
  let walk = startWalk(target, own.input, ownCoordinates);
  return Array.from(OWN_SCALAR.toString(2).slice(1), (bit) => {
    const { doubled } = walk;
    walk = walk.next(Number(bit));
    return doubled;
  });
}

/** At each cycle of a doubling, the covariance of its power with a value whose mean is 0. */
function covariancesOf(
  { samples, scale }: Wave,
  starts: number[],
  length: number,
  values: number[],
): Float64Array {
  const sums = new Float64Array(length);
  for (const [row, start] of starts.entries())
    addScaled(sums, samples, itemAt(values, row) / scale / starts.length, start);
  return sums;
}

export function learnWords(target: Target, profile: Profile, hypothesis?: Hypothesis): WordReader {
  const { own, doubling, isUniform } = profile;
  const predict = hypothesis === 'distance' ? predictDistances : predictWeights;
  const starts = doubling.starts.filter((_, turn) => !isUniform || doubling.bits[turn] === 0);
  const predicted = ownPoints(target, profile).map(predict);
  const keptStarts = starts.splice(-HELD_BACK);
  const keptPredicted = predicted.splice(-HELD_BACK);

  const rows = centred(predicted);
  const { variances } = momentsOf(own, starts, doubling.length);
  const taps = itemAt(rows, 0).map((_, word) => {
    const merits = covariancesOf(own, starts, doubling.length, columnOf(rows, word)).map(
      (covariance, offset) => covariance / Math.sqrt(variances[offset] as number),
    );
    const places = placesOfGreatest(merits, MOST_TAPS);
    const best = itemAt(merits, itemAt(places, 0));
    return places.filter((place) => itemAt(merits, place) >= LEAST_MERIT * best);
  });
  const read: WordReader['read'] = (wave, start) =>
    taps.map((offsets) => meanOf(offsets.map((offset) => powerAt(wave, start + offset))));
  const keptMeasured = keptStarts.map((start) => read(own, start));
  const expected = correlateCentred(centred(keptPredicted), centred(keptMeasured));
  return { wordCount: taps.length, predict, read, expected };
}
