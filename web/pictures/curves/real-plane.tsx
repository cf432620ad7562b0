// What the pictures of a curve over the real numbers share.
import type { ReactNode } from 'react';
import { outlineOf, type Point } from '../../../lessons/worked/real-curve.ts';
import { decimal, Label, pathThrough, Path, plotOf, type Stroke, Wire, Within } from '../kit/index.ts';

const MOST_X = 3.2;
const MOST_Y = 3.9;

export const PLANE_HEIGHT = 270;
export const plane = plotOf({
  left: 0,
  top: 0,
  width: 320,
  height: PLANE_HEIGHT,
  across: [-3.4, MOST_X],
  up: [-MOST_Y, MOST_Y],
});

export const spell = (point: Point): string =>
  `(${point.map((each) => decimal(each, 2).replace(/\.?0+$/, '') || '0').join(', ')})`;

export function PlaneAxes(): ReactNode {
  return (
    <>
      <Wire points={[plane.at(-3.35, 0), plane.at(MOST_X - 0.05, 0)]} thickness={0.75} arrow />
      <Wire points={[plane.at(0, -MOST_Y), plane.at(0, MOST_Y - 0.05)]} thickness={0.75} arrow />
      <Label x={plane.right - 6} y={plane.y(0) + 12} look="note">
        x
      </Label>
      <Label x={plane.x(0) + 12} y={8} look="note">
        y
      </Label>
    </>
  );
}

export function Curve({ b, ...stroke }: Stroke & { b: number }): ReactNode {
  return (
    <Within plot={plane}>
      <Path
        d={pathThrough(outlineOf(b, MOST_X).map((point) => plane.at(...point)))}
        thickness={2.5}
        {...stroke}
      />
    </Within>
  );
}

export function Line({
  through: [x, y],
  slope,
  ...stroke
}: Stroke & { through: Point; slope: number }): ReactNode {
  return (
    <Within plot={plane}>
      <Wire points={[-4, 4].map((end) => plane.at(end, y + slope * (end - x)))} {...stroke} />
    </Within>
  );
}
