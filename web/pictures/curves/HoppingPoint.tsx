import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { BASE_23, CURVE_23, multiply, pointsOf, spell } from '../../../lessons/worked/small-curve.ts';
import {
  AxisAcross,
  AxisUp,
  Dot,
  Figure,
  Formula,
  Group,
  Label,
  plotOf,
  Slider,
  Toned,
  Wire,
} from '../kit/index.ts';

const POINTS = pointsOf(CURVE_23);

/** P, 2P and so on, up to the last before infinity. */
const MULTIPLES = upTo(POINTS.length + 1).map((index) => multiply(CURVE_23, index + 1, BASE_23));
const HOPS = MULTIPLES.slice(0, MULTIPLES.indexOf(null)).filter((point) => point !== null);

const plot = plotOf({ left: 30, top: 24, width: 280, height: 210, across: [-1, 23], up: [-1, 23] });
const TICKS = [0, 5, 10, 15, 20];

export default function HoppingPoint(): ReactNode {
  const [scalar, setScalar] = useState(4);
  const places = HOPS.slice(0, scalar).map((point) => plot.at(...point));
  const [x, y] = places.at(-1) ?? plot.at(...BASE_23);
  const before = places.at(-2);
  const name = scalar === 1 ? 'P' : `${scalar}P`;
  return (
    <Figure
      kind="worked"
      height={276}
      description={`The ${POINTS.length} points of a curve modulo 23, scattered over a grid. Adding P again and again hops among them with no visible pattern.`}
      caption={
        <>
          The points of <Formula>y² = x³ − 3x + 3</Formula> modulo 23. P-256 has about 2²⁵⁶ points, so nobody
          can count the hops.
        </>
      }
      controls={<Slider label="The key k" value={scalar} least={1} most={HOPS.length} onChange={setScalar} />}
      says={
        <>
          With the key {scalar}, the result is{' '}
          <Toned tone="second">
            {name} = {spell(multiply(CURVE_23, scalar, BASE_23))}
          </Toned>
          . Each added P is a hop, and where the point lands does not show how many hops it took.
        </>
      }
    >
      <AxisUp plot={plot} name="y" ticks={TICKS} />
      <AxisAcross plot={plot} name="x" ticks={TICKS} />
      <Group dimmed>
        <Wire points={places} thickness={1} />
      </Group>
      {POINTS.map((point) => (
        <Dot key={point.join()} at={plot.at(...point)} radius={3.5} hollow />
      ))}
      {places.map((place, index) => (
        <Dot key={index} at={place} radius={3.5} />
      ))}
      {before && <Wire points={[before, [x, y]]} tone="second" thickness={2} />}
      <Dot at={[x, y]} tone="second" radius={5} />
      {scalar > 1 && (
        <Label x={plot.x(BASE_23[0]) - 12} y={plot.y(BASE_23[1])} look="heading" tone="first" halo>
          P
        </Label>
      )}
      <Label x={x} y={y - 16} look="heading" tone="second" halo>
        {name}
      </Label>
    </Figure>
  );
}
