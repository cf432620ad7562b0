import { type ReactNode, useState } from 'react';
import { labelOf, OFFSET } from '../../../lessons/worked/garbled-and.ts';
import { BIT_OPTIONS, Box, Choice, Figure, Formula, hex, Label, Path, Sign, Toned } from '../kit/index.ts';

const xorLabelOf = (x: number, y: number): number => labelOf('x', x) ^ labelOf('y', y);

export default function XorNeedsNoTable(): ReactNode {
  const [x, setX] = useState(1);
  const [y, setY] = useState(1);
  const wires = [
    { name: 'x', zero: labelOf('x', 0), bit: x, tone: 'first', top: 20 },
    { name: 'y', zero: labelOf('y', 0), bit: y, tone: 'second', top: 52 },
    { name: 'x XOR y', zero: xorLabelOf(0, 0), bit: x ^ y, tone: 'good', top: 96 },
  ] as const;
  return (
    <Figure
      kind="worked"
      height={126}
      description="Three wires, each with two labels that differ by the same offset. The XOR of a label of x and a label of y is the right label of the third wire."
      caption={`In every row, the two labels differ by the offset ${hex(OFFSET, 4)}. The receiver holds the filled ones.`}
      controls={
        <>
          <Choice label="Bit x" value={x} options={BIT_OPTIONS} onChange={setX} />
          <Choice label="Bit y" value={y} options={BIT_OPTIONS} onChange={setY} />
        </>
      }
      says={
        <>
          <Toned tone="first">{hex(labelOf('x', x), 4)}</Toned> XOR{' '}
          <Toned tone="second">{hex(labelOf('y', y), 4)}</Toned> is{' '}
          <Toned tone="good">{hex(xorLabelOf(x, y), 4)}</Toned>, the label for{' '}
          <Formula>
            {x} XOR {y} = {x ^ y}
          </Formula>
          .
        </>
      }
    >
      {[0, 1].map((value) => (
        <Label key={value} x={148 + 104 * value} y={8} look="note">
          label for {value}
        </Label>
      ))}
      <Sign at={[40, 66]} name="xor" />
      <Path d="M24 88H296" />
      {wires.map(({ name, zero, bit, tone, top }) => (
        <g key={name}>
          <Label x={88} y={top + 14} anchor="end">
            {name}
          </Label>
          {[0, 1].map((value) => (
            <Box
              key={value}
              x={104 + 104 * value}
              y={top}
              width={88}
              look="code"
              tone={value === bit ? tone : 'faint'}
              solid={value === bit}
            >
              {hex(zero ^ (value * OFFSET), 4)}
            </Box>
          ))}
        </g>
      ))}
    </Figure>
  );
}
