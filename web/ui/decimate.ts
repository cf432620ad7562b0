export interface Point {
  x: number;
  y: number;
}

/** More than a chart has pixels across. */
const MOST_POINTS = 2400;

/** The points of a series, in order of x as Chart.js needs them.
 * Of a long one, only the least and the greatest of each stretch, so that no peak is lost. */
export function pointsOf(y: ArrayLike<number>, x?: ArrayLike<number>): Point[] {
  const at = (index: number): Point => ({ x: x?.[index] ?? index, y: y[index] ?? 0 });
  if (y.length <= MOST_POINTS)
    return Array.from({ length: y.length }, (_, index) => at(index)).sort((a, b) => a.x - b.x);

  const points: Point[] = [];
  const stretch = Math.ceil((2 * y.length) / MOST_POINTS);
  for (let from = 0; from < y.length; from += stretch) {
    let least = from;
    let greatest = from;
    for (let index = from + 1; index < Math.min(from + stretch, y.length); index++) {
      const value = y[index] ?? 0;
      if (value < (y[least] ?? 0)) least = index;
      if (value > (y[greatest] ?? 0)) greatest = index;
    }
    points.push(at(Math.min(least, greatest)), at(Math.max(least, greatest)));
  }
  return points;
}

/** The least and the greatest of all the values, for axes that two charts share. */
export function extentOf(...series: (ArrayLike<number> | undefined)[]): { min: number; max: number } {
  let min = 0;
  let max = 0;
  for (const values of series) {
    for (let index = 0; values && index < values.length; index++) {
      min = Math.min(min, values[index] ?? 0);
      max = Math.max(max, values[index] ?? 0);
    }
  }
  return { min, max };
}
