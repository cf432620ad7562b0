import { type ReactNode, useState } from 'react';
import { Band, Bits, Figure, Formula, Label, Path, Slider, Toned } from '../kit/index.ts';

const BITS = { x: 100, pitch: 32, count: 5 };

export default function CarryBit(): ReactNode {
  const [n, setN] = useState(12);
  const isLetter = (n + 6) >> 4;
  const character = 48 + n + 39 * isLetter;
  const rows = [
    { name: 'n', value: n, y: 26, tone: 'second' },
    { name: 'add', value: 6, y: 54, tone: 'plain' },
    { name: 'n + 6', value: n + 6, y: 92, tone: 'first' },
  ] as const;
  return (
    <Figure
      kind="worked"
      height={124}
      description="The sum of n and 6, in five bits. Bit 4 of the sum is 0 while n is below 10, and 1 from 10 on."
      caption="Move n past 9, and watch bit 4 of the sum."
      controls={<Slider label="n" value={n} most={15} onChange={setN} />}
      says={
        <>
          Bit 4 is <Toned tone="first">{isLetter}</Toned>, so the character is{' '}
          <Formula>
            48 + {n} + {39 * isLetter} = {character}
          </Formula>
          , which is ‘{String.fromCharCode(character)}’.
        </>
      }
    >
      <Band x={BITS.x - 6} y={0} width={BITS.pitch + 7} height={123} tone="first" />
      <Label x={BITS.x + 14} y={12} look="note" tone="first">
        bit 4
      </Label>
      {rows.map(({ name, value, y, tone }) => (
        <g key={name}>
          <Label x={80} y={y + 12} anchor="end">
            {name}
          </Label>
          <Bits {...BITS} y={y} value={value} tone={tone} />
          <Label x={292} y={y + 12} anchor="end" look="code">
            {value}
          </Label>
        </g>
      ))}
      <Path d={`M${BITS.x} 85H292`} />
    </Figure>
  );
}
