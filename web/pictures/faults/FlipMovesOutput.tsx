import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import {
  Arrow,
  AxisAcross,
  bitsOf,
  Choice,
  Dot,
  Figure,
  Label,
  plotOf,
  Row,
  Sign,
  Toned,
} from '../kit/index.ts';

const KEY = 0b10110;
const BITS = 5;
const LEFT = 110;
const PITCH = 32;
const POSITIONS = upTo(BITS).toReversed();

const plot = plotOf({ left: 10, top: 0, width: 300, height: 170, across: [0, 32], up: [0, 1] });

export default function FlipMovesOutput(): ReactNode {
  const [position, setPosition] = useState(4);
  const faulted = KEY ^ (1 << position);
  const isDown = faulted < KEY;
  const middleOf = (each: number): number => LEFT + (BITS - 0.5 - each) * PITCH - 1;
  const rows = [
    { name: `key: ${KEY}`, value: KEY },
    { name: `faulted: ${faulted}`, value: faulted },
  ];
  return (
    <Figure
      kind="worked"
      height={212}
      description={`Bit ${position} of the key ${KEY} is flipped, which gives ${faulted}. On a line of the multiples of P, the output moves ${isDown ? 'down' : 'up'} by ${2 ** position}.`}
      caption="The position of the bit sets the size of the jump. The value of the bit sets its direction."
      controls={
        <Choice
          label="Flip bit"
          value={position}
          options={POSITIONS.map((each): [number, string] => [each, String(each)])}
          onChange={setPosition}
        />
      }
      says={
        <>
          The output moves{' '}
          <Toned tone="second">
            {isDown ? 'down' : 'up'} by {position > 0 && 2 ** position}P
          </Toned>
          , so bit {position} of the key is {isDown ? 1 : 0}.
        </>
      }
    >
      <Label x={LEFT - 10} y={9} anchor="end" look="note">
        position
      </Label>
      {POSITIONS.map((each) => (
        <Label key={each} x={middleOf(each)} y={9} look="note">
          {each}
        </Label>
      ))}
      {rows.map(({ name, value }, row) => (
        <g key={name}>
          <Label x={LEFT - 10} y={33 + row * 28} anchor="end" tone={row ? 'second' : 'first'}>
            {name}
          </Label>
          <Row
            x={LEFT}
            y={21 + row * 28}
            pitch={PITCH}
            look="code"
            blocks={bitsOf(value, BITS).map((text, index) =>
              POSITIONS[index] === position
                ? { text, tone: row ? 'second' : 'first', solid: true }
                : { text },
            )}
          />
        </g>
      ))}
      <Sign at={[middleOf(position), 87]} name="fault" tone="second" />
      <AxisAcross
        plot={plot}
        name="the output"
        ticks={[8, 16, 24].map((multiple): [number, string] => [multiple, `${multiple}P`])}
      />
      <Arrow
        from={[plot.x(KEY), plot.bottom - 9]}
        to={[plot.x(faulted), plot.bottom - 9]}
        bend={isDown ? -20 : 20}
        tone="second"
        thickness={2}
      />
      <Label x={plot.x((KEY + faulted) / 2)} y={plot.bottom - 42} look="heading" tone="second">
        {isDown ? '−' : '+'} {position > 0 && 2 ** position}P
      </Label>
      <Dot at={plot.at(KEY, 0)} />
      <Dot at={plot.at(faulted, 0)} tone="second" shape="diamond" />
    </Figure>
  );
}
