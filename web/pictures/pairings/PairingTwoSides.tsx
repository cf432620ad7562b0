import { type ReactNode, useState } from 'react';
import { CURVE_43, G, ORDER, pair, Q } from '../../../lessons/worked/pairing.ts';
import { add, multiply, spell } from '../../../lessons/worked/small-curve.ts';
import { Arrow, Band, Box, Figure, Formula, Label, Slider, Toned, Wire } from '../kit/index.ts';

const BOX_WIDTH = 74;
const POINTS_TOP = 28;
const NUMBERS_TOP = 166;

const SIGNS = [
  ['+', 103.5, POINTS_TOP],
  ['=', 216.5, POINTS_TOP],
  ['×', 103.5, NUMBERS_TOP],
  ['=', 216.5, NUMBERS_TOP],
] as const;

export default function PairingTwoSides(): ReactNode {
  const [firstMultiple, setFirstMultiple] = useState(2);
  const [secondMultiple, setSecondMultiple] = useState(3);
  const first = multiply(CURVE_43, firstMultiple, G);
  const second = multiply(CURVE_43, secondMultiple, G);
  const sum = add(CURVE_43, first, second);
  const product = pair(first, Q) * pair(second, Q);
  const columns = [
    { name: 'S', point: first, x: 10, tone: 'first' },
    { name: 'S′', point: second, x: 123, tone: 'second' },
    { name: 'S + S′', point: sum, x: 236, tone: 'good' },
  ] as const;
  const range = { least: 1, most: ORDER - 1 };
  return (
    <Figure
      kind="worked"
      height={240}
      description="Above, two points of a curve and their sum. The pairing takes each down to a number. Below, the first two numbers multiply to give the third. So adding and then pairing gives the same as pairing and then multiplying."
      caption={
        <>
          A real pairing, e, on the tiny curve <Formula>y² = x³ + 3</Formula> modulo 43, with{' '}
          <Formula>Q = {spell(Q)}</Formula>. It turns a sum of points into a product of numbers.
        </>
      }
      controls={
        <>
          <Slider
            label="Point S"
            value={firstMultiple}
            {...range}
            shown={spell(first)}
            onChange={setFirstMultiple}
          />
          <Slider
            label="Point S′"
            value={secondMultiple}
            {...range}
            shown={spell(second)}
            onChange={setSecondMultiple}
          />
        </>
      }
      says={
        <>
          Add and then pair: you get <Toned tone="good">{pair(sum, Q)}</Toned>. Or pair and then multiply:{' '}
          <Toned tone="first">{pair(first, Q)}</Toned> × <Toned tone="second">{pair(second, Q)}</Toned> ={' '}
          {product}, which modulo 43 is <Toned tone="good">{product % CURVE_43.p}</Toned> too.
        </>
      }
    >
      <Band x={0} y={0} width={320} height={84} />
      <Band x={0} y={154} width={320} height={84} />
      <Label x={10} y={14} anchor="start" look="heading">
        Points are added
      </Label>
      <Label x={10} y={224} anchor="start" look="heading">
        Numbers are multiplied, modulo 43
      </Label>
      {columns.map(({ name, point, x, tone }) => (
        <g key={name}>
          <Box x={x} y={POINTS_TOP} width={BOX_WIDTH} tone={tone} note={name}>
            {spell(point)}
          </Box>
          <Wire
            points={[
              [x + BOX_WIDTH / 2, POINTS_TOP + 48],
              [x + BOX_WIDTH / 2, 106],
            ]}
            tone={tone}
          />
          <Arrow from={[x + BOX_WIDTH / 2, 131]} to={[x + BOX_WIDTH / 2, NUMBERS_TOP - 5]} tone={tone} />
          <Label x={x + BOX_WIDTH / 2} y={118} tone={tone}>
            pair with Q
          </Label>
          <Box
            x={x}
            y={NUMBERS_TOP}
            width={BOX_WIDTH}
            tone={tone}
            look="heading"
            note={`e(${name.replaceAll(' ', '')}, Q)`}
          >
            {pair(point, Q)}
          </Box>
        </g>
      ))}
      {SIGNS.map(([sign, x, top]) => (
        <Label key={`${x} ${top}`} x={x} y={top + 21} look="large">
          {sign}
        </Label>
      ))}
    </Figure>
  );
}
