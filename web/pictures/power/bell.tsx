// The bell curve of a value with Gaussian noise.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Path, pathThrough, type Plot, type Stroke, Within } from '../kit/index.ts';

/** As a share of its peak, so many standard deviations from its mean. */
export const heightOfBell = (deviations: number): number => Math.exp(-(deviations ** 2) / 2);

const POINTS_TO_A_SIDE = 35;

/** Its peak is at 1 up the plot. */
export function Bell({
  plot,
  mean,
  deviation,
  ...stroke
}: Stroke & { plot: Plot; mean: number; deviation: number }): ReactNode {
  const points = upTo(2 * POINTS_TO_A_SIDE + 1).map((index) => {
    const deviations = (index - POINTS_TO_A_SIDE) / 10;
    return plot.at(mean + deviations * deviation, heightOfBell(deviations));
  });
  return (
    <Within plot={plot}>
      <Path d={pathThrough(points)} thickness={2} {...stroke} />
    </Within>
  );
}
