import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { CURVE_17, hasPoint } from '../../../lessons/worked/sampling.ts';
import { pointsOf } from '../../../lessons/worked/small-curve.ts';
import { AxisAcross, AxisUp, Band, Dot, Figure, Formula, Label, plotOf } from '../kit/index.ts';

const plot = plotOf({ left: 24, top: 24, width: 294, height: 110, across: [-0.5, 16.5], up: [-1.5, 17.5] });

export default function HalfHaveAPoint(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={176}
      description="The points of a tiny curve, as dots. Nine of the 17 columns have a point: x is 0, 4, 5, 8, 9, 10, 12, 14 or 16. The other eight are empty."
      caption={
        <>
          Every point of <Formula>y² = x³ + 2</Formula> modulo 17. The real curve has the same equation, and a
          prime of 254 bits.
        </>
      }
    >
      {upTo(CURVE_17.p)
        .filter(hasPoint)
        .map((x) => (
          <Band key={x} x={plot.x(x) - 7.5} y={plot.top} width={15} height={plot.height} tone="first" />
        ))}
      <AxisUp plot={plot} name="y" ticks={[0, 8, 16]} />
      <AxisAcross plot={plot} name="x" ticks={[0, 2, 4, 6, 8, 10, 12, 14, 16]} />
      {pointsOf(CURVE_17).map(([x, y]) => (
        <Dot key={`${x} ${y}`} at={plot.at(x, y)} radius={3.2} />
      ))}
      <Label x={318} y={9} anchor="end" tone="first">
        9 of the 17 values of x have a point
      </Label>
    </Figure>
  );
}
