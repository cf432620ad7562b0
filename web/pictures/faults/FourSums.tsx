import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { Band, Figure, Label } from '../kit/index.ts';
import { KEY, KeyBits, middleOf, POSITIONS } from './small-key.tsx';

const COLUMNS = { left: 80, pitch: 25 };

const SUMS = [
  { name: 'ones, odd', bit: 1, parity: 1 },
  { name: 'ones, even', bit: 1, parity: 0 },
  { name: 'zeros, odd', bit: 0, parity: 1 },
  { name: 'zeros, even', bit: 0, parity: 0 },
];

export default function FourSums(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={162}
      description="The key 1011 0101, with each bit’s weight in one of four rows. Ones at odd positions give 8 + 6 = 14, and at even positions 5 + 3 + 1 = 9. Zeros at odd positions give 4 + 2 = 6, and at even positions 7."
      caption="Each bit’s weight stands under the bit, in the row of its sum."
    >
      <KeyBits {...COLUMNS} />
      <Label x={316} y={33} anchor="end" look="note">
        sum
      </Label>
      {SUMS.map(({ name, bit, parity }, row) => {
        const y = 66 + row * 27;
        const counted = POSITIONS.filter((each) => each % 2 === parity && ((KEY >> each) & 1) === bit);
        return (
          <g key={name}>
            <Band
              x={COLUMNS.left}
              y={y - 12}
              width={320 - COLUMNS.left}
              height={24}
              tone={bit ? 'first' : 'plain'}
            />
            <Label x={0} y={y} anchor="start" look="note">
              {name}
            </Label>
            {counted.map((position) => (
              <Label key={position} x={middleOf(position, COLUMNS)} y={y}>
                {position + 1}
              </Label>
            ))}
            <Label x={314} y={y} anchor="end" look="heading">
              {sumOf(counted.map((position) => position + 1))}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
