// Tells apart two operations that run the same instructions, by the samples at which their data differs.
import { itemAt } from '../../common/arrays.ts';
import { powerAt, type Wave } from './segments.ts';
import { momentsOf } from './shapes.ts';
import { meanOf, placesOfGreatest } from './vectors.ts';

const POINT_COUNT = 32;

export interface ValueReader {
  /** The cycles of the operation that are read. */
  offsets: number[];
  /** Their mean power, in leaked bits. Each counts with the sign that makes a 1 higher. */
  levelAt(wave: Wave, start: number): number;
  /** Halfway between the levels of a 0 and a 1. */
  threshold: number;
}

/** `own` is a trace of the second device, in which the operation ran at `starts`, for these key `bits`. */
export function learnValues(
  own: Wave,
  { starts, bits, length }: { starts: number[]; bits: number[]; length: number },
): ValueReader {
  const startsOf = (bit: number): number[] => starts.filter((_, index) => bits[index] === bit);
  const zero = momentsOf(own, startsOf(0), length);
  const one = momentsOf(own, startsOf(1), length);
  const differences = one.means.map((mean, offset) => mean - itemAt(zero.means, offset));
  const merits = differences.map(
    (difference, offset) =>
      difference ** 2 / (itemAt(zero.variances, offset) + itemAt(one.variances, offset)),
  );
  const offsets = placesOfGreatest(merits, POINT_COUNT);
  const level = (valueAt: (offset: number) => number): number =>
    meanOf(offsets.map((offset) => Math.sign(itemAt(differences, offset)) * valueAt(offset)));
  return {
    offsets,
    levelAt: (wave, start) => level((offset) => powerAt(wave, start + offset)),
    threshold: level((offset) => (itemAt(zero.means, offset) + itemAt(one.means, offset)) / 2),
  };
}
