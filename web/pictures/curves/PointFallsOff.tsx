import { type ReactNode, useState } from 'react';
import { add, B, bOf, P, type Point, slopeOf } from '../../../lessons/worked/real-curve.ts';
import { Arrow, decimal, Dot, Figure, Formula, Label, Sign, Slider, Toned } from '../kit/index.ts';
import { Curve, Line, plane, PLANE_HEIGHT, PlaneAxes, spell } from './real-plane.tsx';

export default function PointFallsOff(): ReactNode {
  const [tenths, setTenths] = useState(20);
  const point: Point = [P[0], tenths / 10];
  const b = bOf(point);
  const isOff = b !== B;
  const tone = isOff ? 'second' : 'first';
  const [x, y] = plane.at(...point);
  const double = add(point, point);
  const [doubleX, doubleY] = plane.at(...double);
  const spelt = decimal(b, Number.isInteger(b) ? 0 : 2);
  return (
    <Figure
      kind="worked"
      height={PLANE_HEIGHT}
      description="A fault changes the y of a point, which leaves its curve. It then lies on a second curve, whose equation has another b. Its double lies on that second curve too."
      caption={
        <>
          Each b gives a curve <Formula>y² = x³ − 3x + b</Formula>. Doubling and adding never use b, so the
          device does not notice which curve it is on.
        </>
      }
      controls={
        <Slider
          label="The y of P"
          value={tenths}
          least={10}
          most={28}
          shown={decimal(point[1], 1)}
          onChange={setTenths}
        />
      }
      says={
        isOff ? (
          <>
            P = {spell(point)} has left the true curve, for the one with{' '}
            <Toned tone="second">b = {spelt}</Toned>. Its double {spell(double)} is on that curve too, as is
            every multiple of P.
          </>
        ) : (
          <>
            With no fault, P = {spell(point)} is on the true curve, which has{' '}
            <Toned tone="first">b = {B}</Toned>. So is its double, {spell(double)}. Now change y.
          </>
        )
      }
    >
      <PlaneAxes />
      <Curve b={B} tone="first" />
      {isOff && <Curve b={b} tone="second" dashed thickness={2} />}
      <Line through={point} slope={slopeOf(point, point)} thickness={1} />
      <Arrow from={[doubleX, y]} to={[doubleX, doubleY - 9]} thickness={1} dashed />
      {isOff && <Dot at={plane.at(...P)} hollow />}
      {tenths >= 17 && <Arrow from={[x, plane.y(P[1]) - 7]} to={[x, y + 8]} tone="second" />}
      {isOff && <Sign at={[x - 12, y - 17]} name="fault" tone="second" />}
      <Dot at={[x, y]} tone={tone} />
      <Dot at={[doubleX, doubleY]} tone={tone} shape="diamond" radius={5} />
      <Label x={x + 3} y={y - 16} look="heading" tone={tone} halo>
        P
      </Label>
      <Label x={doubleX - 18} y={doubleY + 12} look="heading" tone={tone} halo>
        2P
      </Label>
      <Label x={316} y={plane.y(-0.95)} anchor="end" look="heading" tone="first" halo>
        true: b = {B}
      </Label>
      {isOff && (
        <Label x={plane.x(1.05)} y={plane.y(-point[1]) + 22} look="heading" tone="second" halo>
          b = {spelt}
        </Label>
      )}
    </Figure>
  );
}
