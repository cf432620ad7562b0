import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import {
  AxisAcross,
  AxisUp,
  Dot,
  Figure,
  Formula,
  Label,
  plotOf,
  Stepper,
  Toned,
  Wire,
  Within,
} from '../kit/index.ts';

const KEY_X = 4;
const KEY_Y = 9;

const LINES = [
  { slope: 2, offset: -3, equation: 'y = 2x − 3' },
  { slope: -1, offset: 7, equation: 'y = −x + 7' },
  { slope: 3, offset: -5, equation: 'y = 3x − 5' },
];

const plot = plotOf({ left: 30, top: 24, width: 282, height: 130, across: [0, 7], up: [0, 11] });

export default function LinesAtTheKey(): ReactNode {
  const [number, setNumber] = useState(1);
  const line = itemAt(LINES, number - 1);
  const heightOfLine = line.slope * KEY_X + line.offset;
  const value = KEY_Y - heightOfLine;
  return (
    <Figure
      height={196}
      description={`Three straight lines and the key, the point (4, 9). The key lies ${value} above line ${number}, which is that line’s value at the key.`}
      caption="Three made-up lines. The real loop has 70, works modulo a prime, and multiplies all their values together."
      controls={<Stepper label="Line" value={number} least={1} most={LINES.length} onChange={setNumber} />}
      says={
        <>
          At the key’s <Toned tone="second">x = 4</Toned>, the line{' '}
          <Toned tone="first">
            <Formula>{line.equation}</Formula>
          </Toned>{' '}
          has height {heightOfLine}. So its value at the key is{' '}
          <Formula>
            9 − {heightOfLine} = {value}
          </Formula>
          .
        </>
      }
    >
      <AxisUp plot={plot} name="y" ticks={[0, 3, 6, 9]} />
      <AxisAcross plot={plot} name="x" ticks={[0, 2, 4, 6]} />
      <Within plot={plot}>
        {LINES.map((each) => (
          <Wire
            key={each.equation}
            points={[plot.at(0, each.offset), plot.at(7, 7 * each.slope + each.offset)]}
            tone={each === line ? 'first' : 'faint'}
            thickness={each === line ? 2.5 : 1}
          />
        ))}
      </Within>
      <Wire points={[plot.at(KEY_X, KEY_Y), plot.at(KEY_X, heightOfLine)]} tone="second" thickness={2.5} />
      <Dot at={plot.at(KEY_X, KEY_Y)} tone="second" shape="diamond" />
      <Label x={plot.x(KEY_X) - 10} y={plot.y(KEY_Y) - 10} anchor="end" look="heading" tone="second" halo>
        key X = (4, 9)
      </Label>
      <Label x={plot.x(KEY_X) - 8} y={plot.y(KEY_Y - value / 2)} anchor="end" tone="second" halo>
        value {value}
      </Label>
      <Label x={318} y={9} anchor="end" tone="first">
        known line: {line.equation}
      </Label>
    </Figure>
  );
}
