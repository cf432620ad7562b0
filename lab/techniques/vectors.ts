// Arithmetic on short lists of numbers. Statistics over whole sets of traces are in lab/statistics.
import { itemAt, sumOf } from '../../common/arrays.ts';
import type { Samples } from '../../wasm/analysis/intake.ts';

type Vector = number[] | Samples | Float64Array;

export const meanOf = (values: Vector): number => sumOf(values) / values.length;

export function deviationOf(values: number[]): number {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
}

/** The differences between neighbours. */
export const gapsOf = (values: number[]): number[] =>
  values.slice(1).map((value, index) => value - itemAt(values, index));

export function dot(left: Vector, right: Vector): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += (left[index] as number) * (right[index] as number);
  return sum;
}

/** sums[i] += factor * values[start + i]. A trace that ends early counts as zero from there on. */
export function addScaled(sums: Vector, values: Vector, factor: number, start = 0): void {
  for (let index = 0; index < sums.length; index++)
    (sums[index] as number) += factor * (values[start + index] ?? 0);
}

/** The first of the greatest values. */
export function indexOfGreatest(values: Vector): number {
  let best = 0;
  for (let index = 1; index < values.length; index++)
    if ((values[index] as number) > (values[best] as number)) best = index;
  return best;
}

/** The indices of the `count` greatest values, the greatest first. */
export function placesOfGreatest(values: Float64Array, count: number): number[] {
  const least = values.toSorted().at(-count) ?? -Infinity;
  const places = [...values.keys()].filter((place) => (values[place] as number) >= least);
  return places.sort((a, b) => itemAt(values, b) - itemAt(values, a)).slice(0, count);
}

/** A list whose spread is below this is constant but for rounding, and correlates with nothing. */
const LEAST_SPREAD = 1e-9;

/** Pearson's correlation. */
export function correlate(xs: number[], ys: number[]): number {
  const x = meanOf(xs);
  const y = meanOf(ys);
  const spread = deviationOf(xs) * deviationOf(ys);
  return spread > LEAST_SPREAD
    ? meanOf(xs.map((value, at) => (value - x) * (itemAt(ys, at) - y))) / spread
    : 0;
}

/** Pearson's correlation over all the rows together, for values whose mean is known to be 0. */
export function correlateCentred(predicted: Vector[], measured: Vector[]): number {
  let both = 0;
  let left = 0;
  let right = 0;
  for (const [index, row] of predicted.entries()) {
    const other = itemAt(measured, index);
    for (let column = 0; column < row.length; column++) {
      const x = row[column] as number;
      // A row that the end of its trace has cut short counts as its mean from there on.
      const y = other[column] ?? 0;
      both += x * y;
      left += x * x;
      right += y * y;
    }
  }
  const spread = Math.sqrt(left * right);
  return spread > LEAST_SPREAD ? both / spread : 0;
}
