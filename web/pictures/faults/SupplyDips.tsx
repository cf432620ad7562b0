import type { ReactNode } from 'react';
import { type Block, Figure, Label, Row, Sign, Wire } from '../kit/index.ts';

const LEFT = 72;
const PITCH = 62;
const GLITCH_X = LEFT + 1.5 * PITCH - 1;

const PROGRAM: Block[] = [
  { text: 'load 5' },
  { text: 'add 1', tone: 'faint' },
  { text: 'double' },
  { text: 'store' },
];

const RUNS = [
  { name: 'no glitch', values: [5, 6, 12, 12], tone: 'first' },
  { name: 'glitch', values: [5, 5, 10, 10], tone: 'second' },
] as const;

export default function SupplyDips(): ReactNode {
  return (
    <Figure
      height={186}
      description="The supply voltage dips during the second of four instructions, which should add 1. That instruction does nothing, and the program stores 10 in place of 12."
      caption="The supply dips for a moment, and one instruction does nothing. The rest run as usual, so the chip stores 10 in place of 12."
    >
      <Label x={0} y={26} anchor="start" look="note">
        {'supply\nvoltage'}
      </Label>
      <Wire
        tone="first"
        thickness={2}
        points={[
          [LEFT, 18],
          [GLITCH_X - 9, 18],
          [GLITCH_X - 4, 56],
          [GLITCH_X + 4, 56],
          [GLITCH_X + 9, 18],
          [318, 18],
        ]}
      />
      <Sign at={[GLITCH_X + 24, 42]} name="fault" tone="second" />
      <Label x={GLITCH_X + 36} y={42} anchor="start" look="heading" tone="second">
        glitch
      </Label>
      <Label x={0} y={82} anchor="start" look="note">
        program
      </Label>
      <Row x={LEFT} y={68} pitch={PITCH} height={28} blocks={PROGRAM} />
      <Label x={GLITCH_X} y={108} look="note" tone="second">
        skipped
      </Label>
      {RUNS.map(({ name, values, tone }, row) => (
        <g key={name}>
          <Label x={0} y={140 + row * 30} anchor="start" look="note" tone={tone}>
            {name}
          </Label>
          <Row
            x={LEFT}
            y={128 + row * 30}
            pitch={PITCH}
            blocks={values.map((text, index) => ({ text, tone, solid: index === values.length - 1 }))}
          />
        </g>
      ))}
    </Figure>
  );
}
