import type { ReactNode } from 'react';
import { Arrow, Chip, Figure, Label, Sign } from '../kit/index.ts';

const TESTS = [
  { x: 52, sign: 'clock', name: 'Time', question: 'Does a secret\nchoose a branch\nor an address?' },
  { x: 160, sign: 'probe', name: 'Power', question: 'Does a secret\nchange the\npower?' },
  { x: 268, sign: 'fault', name: 'Faults', question: 'Does one skip\nlet a wrong\ncode in?' },
] as const;

export default function ThreeTests(): ReactNode {
  return (
    <Figure
      height={214}
      description="A chip with your firmware, and three tests around it: a clock for time, a probe for power, and a lightning bolt for faults."
      caption="Time and power come out of the chip, and a fault goes in. Each test finds what the other two cannot."
    >
      <Chip x={100} y={7} width={120} height={60} note="as compiled" tone="first">
        Your firmware
      </Chip>
      <Arrow from={[90, 52]} to={[54, 102]} bend={-10} dashed />
      <Arrow from={[160, 78]} to={[160, 102]} dashed />
      <Arrow from={[266, 102]} to={[230, 52]} bend={-10} tone="second" />
      {TESTS.map(({ x, sign, name, question }) => (
        <g key={name}>
          <Sign at={[x, 119]} name={sign} tone="second" />
          <Label x={x} y={144} look="heading">
            {name}
          </Label>
          <Label x={x} y={182} look="note">
            {question}
          </Label>
        </g>
      ))}
    </Figure>
  );
}
