// Tells apart two operations that run the same instructions, by the samples at which their data differs.
import { meanOf, momentsOf, placesOfGreatest, type Wave } from '../../techniques/shapes.ts';
import type { Operation } from './operations.ts';

const POINT_COUNT = 32;

export interface ValueReader {
  /** The operation's cycles that it reads. */
  offsets: number[];
  /** Their mean power, in leaked bits. Each counts with the sign that makes a 1 higher. */
  levelAt(wave: Wave, start: number): number;
  /** Halfway between the levels of a 0 and a 1. */
  threshold: number;
}

/** `own` is the trace that the operation was learnt from. */
export function learnValues(own: Wave, { starts, bits, length }: Operation): ValueReader {
  const startsOf = (bit: number): number[] => starts.filter((_, index) => bits[index] === bit);
  const zero = momentsOf(own, startsOf(0), length);
  const one = momentsOf(own, startsOf(1), length);
  const differences = one.means.map((mean, offset) => mean - (zero.means[offset] ?? 0));
  const merits = differences.map(
    (difference, offset) => difference ** 2 / ((zero.variances[offset] ?? 0) + (one.variances[offset] ?? 0)),
  );
  const offsets = placesOfGreatest(merits, POINT_COUNT);
  const level = (valueAt: (offset: number) => number): number =>
    meanOf(offsets.map((offset) => Math.sign(differences[offset] ?? 0) * valueAt(offset)));
  return {
    offsets,
    levelAt: ({ samples, scale }, start) => level((offset) => (samples[start + offset] ?? 0) / scale),
    threshold: level((offset) => ((zero.means[offset] ?? 0) + (one.means[offset] ?? 0)) / 2),
  };
}
