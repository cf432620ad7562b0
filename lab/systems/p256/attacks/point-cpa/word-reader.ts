// Reads the power of the words of X, Y and Z that a doubling leaves. The attacker's own
// device, whose every value can be computed, shows which samples follow each word.
import type { Target } from '../../../../core/target.ts';
import type { Hypothesis } from '../../../../techniques/context.ts';
import { weightOf } from '../../../../techniques/guessing/predictions.ts';
import { meanOf, momentsOf, placesOfGreatest, type Wave } from '../../../../techniques/shapes.ts';
import { OWN_SCALAR, type Study } from '../../operations.ts';
import { startWalk, type Triple } from './walk.ts';

const MOST_TAPS = 4;
/** A sample that follows a word less well than this share of the best one is left out. */
const LEAST_MERIT = 0.7;
/** So many of the attacker's own doublings are kept back, to measure the reader on. */
const HELD_BACK = 48;

const HALF_WEIGHTS = Uint8Array.from({ length: 2 ** 16 }, (_, half) => weightOf(half));

function weightsOf(number: bigint, wordCount: number): number[] {
  return Array.from({ length: wordCount }, (_, index) => {
    const word = Number(BigInt.asUintN(32, number >> BigInt(32 * index)));
    return (HALF_WEIGHTS[word & 0xffff] ?? 0) + (HALF_WEIGHTS[word >>> 16] ?? 0);
  });
}

const predictWeights = (point: Triple): number[] => point.flatMap((each) => weightsOf(each, 8));

/** A reduction ends by passing a number through four registers, so each high word replaces a low one. */
const predictDistances = (point: Triple): number[] =>
  point.flatMap((each) => weightsOf(each ^ (each >> 128n), 4));

/** Each word less its mean over the traces. A row is a trace. */
export function centred(rows: number[][]): number[][] {
  const means = rows[0]?.map((_, word) => meanOf(rows.map((row) => row[word] ?? 0))) ?? [];
  return rows.map((row) => row.map((value, word) => value - (means[word] ?? 0)));
}

/** Pearson's correlation across the traces, pooled over the words. It is 0 if either side is constant. */
export function correlateWords(predicted: number[][], measured: number[][]): number {
  const left = centred(predicted).flat();
  const right = centred(measured).flat();
  const dot = (a: number[], b: number[]): number =>
    a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
  const size = Math.sqrt(dot(left, left) * dot(right, right));
  return size > 1e-9 ? dot(left, right) / size : 0;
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
function ownPoints(target: Target, { own, ownCoordinates }: Study): Triple[] {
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
  for (const [row, start] of starts.entries()) {
    const factor = (values[row] ?? 0) / scale / starts.length;
    for (let offset = 0; offset < length; offset++)
      sums[offset] = (sums[offset] ?? 0) + factor * (samples[start + offset] ?? 0);
  }
  return sums;
}

export function learnWords(target: Target, study: Study, hypothesis?: Hypothesis): WordReader {
  const { own, doubling, isUniform } = study;
  const predict = hypothesis === 'distance' ? predictDistances : predictWeights;
  const starts = doubling.starts.filter((_, turn) => !isUniform || doubling.bits[turn] === 0);
  const predicted = ownPoints(target, study).map(predict);
  const keptStarts = starts.splice(-HELD_BACK);
  const keptPredicted = predicted.splice(-HELD_BACK);

  const rows = centred(predicted);
  const { variances } = momentsOf(own, starts, doubling.length);
  const taps = (rows[0] ?? []).map((_, word) => {
    const values = rows.map((row) => row[word] ?? 0);
    const merits = covariancesOf(own, starts, doubling.length, values).map(
      (covariance, offset) => covariance / Math.sqrt(variances[offset] ?? 1),
    );
    const places = placesOfGreatest(merits, MOST_TAPS);
    return places.filter((place) => (merits[place] ?? 0) >= LEAST_MERIT * (merits[places[0] ?? 0] ?? 0));
  });
  const read: WordReader['read'] = ({ samples, scale }, start) =>
    taps.map((offsets) => meanOf(offsets.map((offset) => (samples[start + offset] ?? 0) / scale)));
  const expected = correlateWords(
    keptPredicted,
    keptStarts.map((start) => read(own, start)),
  );
  return { wordCount: taps.length, predict, read, expected };
}
