import type { ReactNode } from 'react';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { Box, Label, Picture, type Tone } from './parts.tsx';

const LIMBS = 14;
const CACHED = 4;
const CELL = 16;
const SIDE = LIMBS * CELL;
const TONES: Tone[] = ['first', 'second', 'good', 'plain'];

/** Each says in which pass limb i of a meets limb j of b. The second is the order of field-m4.S. */
const ORDERS = [
  { title: 'Schoolbook: 14 passes', passOf: (i: number) => i },
  {
    title: 'Operand caching: 3 and a corner',
    passOf: (i: number, j: number) => Math.floor(Math.min(i, LIMBS - 1 - j) / CACHED),
  },
];

export function LimbProducts(): ReactNode {
  return (
    <Picture
      width={584}
      height={280}
      description="Two squares of 14 by 14 products. The schoolbook covers its square in 14 thin stripes. Operand caching covers it in three L-shaped bands, each four wide, and a small corner."
      caption="Each small square is one product of two limbs, and each band is one pass. A pass loads its running sums and stores them again, so wider bands make fewer trips to memory."
    >
      {ORDERS.map(({ title, passOf }, index) => (
        <g key={title} transform={`translate(${44 + index * 292} 30)`}>
          <Label x={SIDE / 2} y={-18} look="heading">
            {title}
          </Label>
          {upTo(LIMBS).flatMap((i) =>
            upTo(LIMBS).map((j) => (
              <Box
                key={`${i} ${j}`}
                x={j * CELL}
                y={i * CELL}
                width={CELL - 2}
                height={CELL - 2}
                tone={itemAt(TONES, passOf(i, j) % TONES.length)}
              />
            )),
          )}
          <Label x={SIDE / 2} y={SIDE + 12} look="note">
            the 14 limbs of b
          </Label>
          <g transform={`translate(-14 ${SIDE / 2}) rotate(-90)`}>
            <Label x={0} y={0} look="note">
              the 14 limbs of a
            </Label>
          </g>
        </g>
      ))}
    </Picture>
  );
}
