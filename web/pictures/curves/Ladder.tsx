import { type ReactNode, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { ladderOf } from '../../../lessons/worked/small-curve.ts';
import { Arrow, bitsOf, BitSwitches, Box, Figure, Label, Stepper, Toned } from '../kit/index.ts';
import { nameOf } from './cycle-of-points.tsx';

const BITS = 5;
const TOP = 22;
const PITCH = 52;
const BOX_WIDTH = 60;
const BOX_HEIGHT = 24;

/** The middles of the lesser point's column and the greater's. */
const COLUMNS = [136, 238];

/** The arrows into a row. The bit is also the column that is doubled. */
function Rung({ bit, y }: { bit: number; y: number }): ReactNode {
  const doubled = itemAt(COLUMNS, bit);
  const summed = itemAt(COLUMNS, 1 - bit);
  const outwards = bit ? 1 : -1;
  const above = y - PITCH + BOX_HEIGHT + 3;
  const middle = (above + y) / 2 - 2;
  return (
    <>
      <Arrow from={[doubled, above]} to={[doubled, y - 4]} tone="second" thickness={2.5} />
      <Arrow from={[summed, above]} to={[summed, y - 4]} tone="first" />
      <Arrow from={[doubled - 22 * outwards, above]} to={[summed + 20 * outwards, y - 4]} tone="first" />
      <Label x={doubled + 10 * outwards} y={middle} anchor={bit ? 'start' : 'end'} look="note" tone="second">
        double
      </Label>
      <Label x={summed - 10 * outwards} y={middle} anchor={bit ? 'end' : 'start'} look="note" tone="first">
        add
      </Label>
    </>
  );
}

export default function Ladder(): ReactNode {
  const [key, setKey] = useState(0b11010);
  const [done, setDone] = useState(3);
  const bits = bitsOf(key, BITS);
  const pairs = ladderOf(bits);
  const bit = itemAt(bits, done - 1);
  const before = itemAt(pairs, done - 1);
  const after = itemAt(pairs, done);
  return (
    <Figure
      kind="worked"
      height={TOP + BITS * PITCH + BOX_HEIGHT + 2}
      description={`Two columns of points, with a row for each key bit. Each row adds the two points above it, and doubles one of them. The pairs are ${pairs.map((pair) => pair.map(nameOf).join(' and ')).join('; ')}.`}
      caption="Every bit takes one addition and one doubling, and the two points always differ by P. The bit only chooses which point is doubled."
      controls={
        <>
          <BitSwitches label="Key" value={key} count={BITS} onChange={setKey} />
          <Stepper label="Bit" value={done} least={1} most={BITS} onChange={setDone} />
        </>
      }
      says={
        <>
          The bit is {bit}, so the {bit ? 'greater' : 'lesser'} point is{' '}
          <Toned tone="second">doubled to {nameOf(itemAt(after, bit))}</Toned>. The other becomes{' '}
          <Toned tone="first">
            {before.map(nameOf).join(' + ')} = {nameOf(itemAt(after, 1 - bit))}
          </Toned>
          . {done === BITS && `The key is ${key}, and the result is ${nameOf(key)}.`}
        </>
      }
    >
      {['key bit', 'lesser point', 'greater point'].map((name, index) => (
        <Label key={name} x={itemAt([24, ...COLUMNS], index)} y={8} look="note">
          {name}
        </Label>
      ))}
      {bits.map((each, index) => (
        <g key={index}>
          <Box
            x={12}
            y={TOP + (index + 0.5) * PITCH}
            width={24}
            height={BOX_HEIGHT}
            look="code"
            solid={index === done - 1}
            tone={index < done ? 'plain' : 'faint'}
          >
            {each}
          </Box>
          {index < done && <Rung bit={each} y={TOP + (index + 1) * PITCH} />}
        </g>
      ))}
      {pairs.flatMap((pair, row) =>
        pair.map((multiple, column) => {
          const place = {
            x: itemAt(COLUMNS, column) - BOX_WIDTH / 2,
            y: TOP + row * PITCH,
            width: BOX_WIDTH,
            height: BOX_HEIGHT,
          };
          if (row > done) return <Box key={`${row} ${column}`} {...place} tone="faint" />;
          const tone = bits[row - 1] === column ? 'second' : 'first';
          return (
            <Box key={`${row} ${column}`} {...place} tone={row === 0 ? 'plain' : tone} solid={row === done}>
              {nameOf(multiple)}
            </Box>
          );
        }),
      )}
    </Figure>
  );
}
