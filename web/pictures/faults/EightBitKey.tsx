import type { ReactNode } from 'react';
import { Figure, Label } from '../kit/index.ts';
import { KeyBits, middleOf, POSITIONS } from './small-key.tsx';

const COLUMNS = { left: 60, pitch: 32 };

export default function EightBitKey(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={70}
      description="The key 181 as eight bits, 1011 0101. Its ones are at positions 7, 5, 4, 2 and 0."
      caption="The worths of the five ones add up to the key, 181."
    >
      <KeyBits {...COLUMNS} />
      <Label x={0} y={60} anchor="start" look="note">
        worth
      </Label>
      {POSITIONS.map((position) => (
        <Label key={position} x={middleOf(position, COLUMNS)} y={60} look="note">
          {2 ** position}
        </Label>
      ))}
    </Figure>
  );
}
