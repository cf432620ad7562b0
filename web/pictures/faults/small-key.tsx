// The eight-bit key of the lesson on flipped key bits, with a column for each bit.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Bits, Label } from '../kit/index.ts';

export const KEY = 181;
export const POSITIONS = upTo(8).toReversed();

interface Columns {
  left: number;
  pitch: number;
}

export const middleOf = (position: number, { left, pitch }: Columns): number =>
  left + (7.5 - position) * pitch - 1;

/** It takes the top 46 of a drawing. */
export function KeyBits(columns: Columns): ReactNode {
  return (
    <>
      <Label x={0} y={9} anchor="start" look="note">
        position
      </Label>
      {POSITIONS.map((position) => (
        <Label key={position} x={middleOf(position, columns)} y={9} look="note">
          {position}
        </Label>
      ))}
      <Label x={0} y={33} anchor="start" look="note">
        key bit
      </Label>
      <Bits x={columns.left} y={21} pitch={columns.pitch} value={KEY} />
    </>
  );
}
