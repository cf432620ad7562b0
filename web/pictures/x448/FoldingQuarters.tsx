import type { ReactNode } from 'react';
import { Figure, Label, Path, Row, type Tone, Wire } from '../kit/index.ts';

const Q3 = 5;
const Q2 = 21;
const Q1 = 30;
const Q0 = 47;
const PITCH = 76;
const LEFT = 9;
const MIDDLE = LEFT + 2 * PITCH;

const middleOf = (column: number): number => LEFT + (column + 0.5) * PITCH - 1;

function Pair(props: { y: number; texts: (string | number)[]; tone: Tone; solid?: boolean }): ReactNode {
  const { y, texts, tone, solid } = props;
  return <Row x={MIDDLE} y={y} pitch={PITCH} blocks={texts.map((text) => ({ text, tone, solid }))} />;
}

export default function FoldingQuarters(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={148}
      description="The quarters of 5,213,047 are 5, 21, 30 and 47. The 21 is added to both low quarters. The 5 is added twice to the 30, and once to the 47. The result is 61 and 73."
      caption="5,213,047 modulo 9,899 is 6,173. The two high quarters are added into the two low ones."
    >
      {['q₃', 'q₂', 'q₁', 'q₀'].map((name, column) => (
        <Label key={name} x={middleOf(column)} y={8}>
          {name}
        </Label>
      ))}
      <Row
        x={LEFT}
        y={21}
        pitch={PITCH}
        blocks={[
          { text: Q3, tone: 'second' },
          { text: Q2, tone: 'first' },
        ]}
      />
      <Pair y={21} texts={[Q1, Q0]} tone="plain" />
      <Wire
        points={[
          [middleOf(1), 48],
          [middleOf(1), 63],
          [MIDDLE - 5, 63],
        ]}
        tone="first"
        arrow
      />
      <Pair y={51} texts={[`+ ${Q2}`, `+ ${Q2}`]} tone="first" />
      <Wire
        points={[
          [middleOf(0), 48],
          [middleOf(0), 93],
          [MIDDLE - 5, 93],
        ]}
        tone="second"
        arrow
      />
      <Pair y={81} texts={[`+ 2 × ${Q3}`, `+ ${Q3}`]} tone="second" />
      <Path d={`M${MIDDLE} 113h${2 * PITCH - 2}`} />
      <Label x={MIDDLE - 10} y={133} anchor="end">
        the remainder
      </Label>
      <Pair y={121} texts={[Q1 + Q2 + 2 * Q3, Q0 + Q2 + Q3]} tone="good" solid />
    </Figure>
  );
}
