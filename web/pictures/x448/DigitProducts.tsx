import type { ReactNode } from 'react';
import { Figure, Label, Path, Row } from '../kit/index.ts';

const PITCH = 28;
const RIGHT = 250;

/** `shift` is how many columns to the left the product of two digits belongs. */
const PRODUCTS = [
  { first: 7, second: 6, shift: 0 },
  { first: 4, second: 6, shift: 1 },
  { first: 7, second: 3, shift: 1 },
  { first: 4, second: 3, shift: 2 },
];

function Digits({ value, y }: { value: number; y: number }): ReactNode {
  return Array.from(String(value))
    .reverse()
    .map((digit, column) => (
      <Label key={column} x={RIGHT - (column + 0.5) * PITCH - 1} y={y} look="heading">
        {digit}
      </Label>
    ));
}

export default function DigitProducts(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={178}
      description="47 times 36 by long multiplication. The four products of digits are 42, 24, 21 and 12. Added in their columns, they give 1,692."
      caption="Two digits times two digits takes four small products."
    >
      <Digits value={47} y={9} />
      <Label x={RIGHT - 2.5 * PITCH} y={29}>
        ×
      </Label>
      <Digits value={36} y={29} />
      <Path d={`M${RIGHT - 4 * PITCH} 42H${RIGHT}M${RIGHT - 4 * PITCH} 153H${RIGHT}`} />
      {PRODUCTS.map(({ first, second, shift }, row) => (
        <g key={row}>
          <Label x={120} y={60 + 25 * row} anchor="end" tone="first">
            {first} × {second}
          </Label>
          <Row
            x={RIGHT - (shift + 2) * PITCH}
            y={49 + 25 * row}
            pitch={PITCH}
            height={22}
            blocks={Array.from(String(first * second), (text) => ({ text, tone: 'first' }))}
          />
        </g>
      ))}
      <Label x={120} y={167} anchor="end">
        their sum
      </Label>
      <Digits value={47 * 36} y={167} />
    </Figure>
  );
}
