import type { ReactNode } from 'react';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { Box, Figure, Group, Label, type Tone } from '../kit/index.ts';

const LIMBS = 14;
const CACHED = 4;
const CELL = 10;
const SIDE = LIMBS * CELL;
const TONES: Tone[] = ['first', 'second'];

/** Each says in which pass limb i of a meets limb j of b. The second is the order of field-m4.S. */
const ORDERS = [
  { title: 'Schoolbook', note: '14 passes', passOf: (i: number) => i },
  {
    title: 'Operand caching',
    note: '3 passes and a corner',
    passOf: (i: number, j: number) => Math.floor(Math.min(i, LIMBS - 1 - j) / CACHED),
  },
];

export default function LimbProducts(): ReactNode {
  return (
    <Figure
      height={202}
      description="Two squares of 14 by 14 products. The schoolbook covers its square in 14 thin stripes. Operand caching covers it in three L-shaped bands, each four wide, and a small corner."
      caption="Each small square is one product of two limbs, and each band is one pass. A pass loads its running sums and stores them again, so wider bands make fewer trips to memory."
    >
      <Label x={8} y={40 + SIDE / 2} look="note" turned>
        the 14 limbs of a
      </Label>
      {ORDERS.map(({ title, note, passOf }, index) => (
        <Group key={title} at={[22 + index * 158, 40]}>
          <Label x={SIDE / 2} y={-31} look="heading">
            {title}
          </Label>
          <Label x={SIDE / 2} y={-14} look="note">
            {note}
          </Label>
          {upTo(LIMBS).flatMap((i) =>
            upTo(LIMBS).map((j) => (
              <Box
                key={`${i} ${j}`}
                x={j * CELL}
                y={i * CELL}
                width={CELL - 2.5}
                height={CELL - 2.5}
                tone={itemAt(TONES, passOf(i, j) % 2)}
                solid={passOf(i, j) % 2 === 0}
              />
            )),
          )}
          <Label x={SIDE / 2} y={SIDE + 11} look="note">
            the 14 limbs of b
          </Label>
        </Group>
      ))}
    </Figure>
  );
}
