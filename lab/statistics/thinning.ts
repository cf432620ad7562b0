// Long curves as the bench keeps them: a call on a curve has millions of samples, and a plot some thousand pixels.

/** A curve of up to this many samples is kept whole. */
export const MOST_KEPT = 2 ** 17;
const STRETCHES = 2048;

/** Of a longer one, the least and the greatest of each of some equal stretches in turn, so that no peak is lost. */
export function thinned<Values extends ArrayLike<number>>(values: Values): Values | Float64Array {
  const { length } = values;
  if (length <= MOST_KEPT) return values;
  const extremes = new Float64Array(2 * STRETCHES);
  for (let stretch = 0, index = 0; stretch < STRETCHES; stretch++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (const end = Math.round(((stretch + 1) * length) / STRETCHES); index < end; index++) {
      const value = values[index] ?? 0;
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    extremes.set([least, greatest], 2 * stretch);
  }
  return extremes;
}

/** Where the values of a curve that was `thinned` lie among its samples. Nothing for one that is whole. */
export function positionsOf({ length }: ArrayLike<number>, sampleCount = 0): Float64Array | undefined {
  if (sampleCount <= MOST_KEPT || length !== 2 * STRETCHES) return undefined;
  return Float64Array.from({ length }, (_, index) => Math.floor((index * sampleCount) / length));
}
