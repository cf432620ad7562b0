// Bytes one above another, as in a written sum.
import type { ReactNode } from 'react';
import { Bits, hex, Label, Path, type Tone } from '../kit/index.ts';

const BITS_LEFT = 112;

export function ByteRow({
  name,
  y,
  value,
  tone,
}: {
  name: string;
  y: number;
  value: number;
  tone: Tone;
}): ReactNode {
  return (
    <>
      <Label x={1} y={y + 12} anchor="start">
        {name}
      </Label>
      <Bits x={BITS_LEFT} y={y} pitch={23} value={value} tone={tone} />
      <Label x={319} y={y + 12} anchor="end" look="code">
        {hex(value)}
      </Label>
    </>
  );
}

/** The line above a result. */
export function Rule({ y }: { y: number }): ReactNode {
  return <Path d={`M${BITS_LEFT} ${y}H318`} />;
}
