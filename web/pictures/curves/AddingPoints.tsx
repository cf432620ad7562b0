import { type ReactNode, useState } from 'react';
import { add, B, P, pointAt, slopeOf } from '../../../lessons/worked/real-curve.ts';
import { Arrow, decimal, Dot, Figure, Formula, Label, Slider, Toned } from '../kit/index.ts';
import { Curve, Line, plane, PLANE_HEIGHT, PlaneAxes, spell } from './real-plane.tsx';

export default function AddingPoints(): ReactNode {
  const [tenths, setTenths] = useState(22);
  const q = pointAt(tenths / 10, B);
  const isDoubling = q[0] === P[0];
  const sum = add(P, q);
  const [qX, qY] = plane.at(...q);
  const [sumX, sumY] = plane.at(...sum);
  const thirdY = plane.y(-sum[1]);
  const down = Math.sign(sumY - thirdY);
  return (
    <Figure
      kind="worked"
      height={PLANE_HEIGHT}
      description="A curve that is symmetric about the x axis. A straight line through its points P and Q meets it in a third point. The mirror image of that point is P plus Q. When Q is P, the line is the tangent."
      caption={
        <>
          The curve <Formula>y² = x³ − 3x + 3</Formula>. Slide Q onto P, at <Formula>x = 1</Formula>, to see a
          doubling. A device uses the same formulas on whole numbers, modulo a prime.
        </>
      }
      controls={
        <Slider
          label="Move Q"
          value={tenths}
          least={-20}
          most={24}
          shown={`x = ${decimal(tenths / 10, 1)}`}
          onChange={setTenths}
        />
      }
      says={
        <>
          {isDoubling ? 'Q is P, so the line is the tangent. It' : 'The line through P and Q'} meets the curve
          once more, at the ring. The mirror image of the ring is{' '}
          <Toned tone="good">
            {isDoubling ? '2P' : 'P + Q'} = {spell(sum)}
          </Toned>
          .
        </>
      }
    >
      <PlaneAxes />
      <Curve b={B} tone="first" />
      <Line through={P} slope={slopeOf(P, q)} tone="second" />
      {Math.abs(sumY - thirdY) > 24 && (
        <Arrow from={[sumX, thirdY + 8 * down]} to={[sumX, sumY - 9 * down]} tone="good" dashed />
      )}
      <Dot at={[sumX, thirdY]} tone="good" hollow radius={6} />
      <Dot at={plane.at(...P)} tone="second" />
      <Dot at={[qX, qY]} tone="second" />
      <Dot at={[sumX, sumY]} tone="good" shape="diamond" radius={5} />
      <Label x={plane.x(P[0]) + 10} y={plane.y(P[1]) + 16} look="heading" tone="second" halo>
        P
      </Label>
      <Label x={qX - 9} y={qY - 15} look="heading" tone="second" halo>
        Q
      </Label>
      <Label x={sumX - (sum[0] < -1 ? 24 : 0)} y={sumY + 20 * down} look="heading" tone="good" halo>
        {isDoubling ? '2P' : 'P + Q'}
      </Label>
    </Figure>
  );
}
