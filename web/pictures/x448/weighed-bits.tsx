import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { Bits, bitsOf, Label, type Tone } from '../kit/index.ts';

const LEFT = 104;

interface Props {
  name: string;
  value: number;
  y: number;
  count?: number;
  tone?: Tone;
}

/** A named value, its bits, and how many of them are 1. */
export function WeighedBits({ name, value, y, count = 8, tone }: Props): ReactNode {
  return (
    <>
      <Label x={LEFT - 8} y={y + 11} anchor="end">
        {name}
      </Label>
      <Bits x={LEFT} y={y} value={value} count={count} pitch={168 / count} height={22} tone={tone} />
      <Label x={296} y={y + 11} look="heading">
        {sumOf(bitsOf(value, count))}
      </Label>
    </>
  );
}

export function WeightHeading(): ReactNode {
  return (
    <Label x={296} y={8} look="note">
      weight
    </Label>
  );
}
