import type { ReactNode } from 'react';
import { type Block, bitsOf, Figure, Formula, Group, Label, Row } from '../kit/index.ts';

const BITS = bitsOf(0xb2e5, 16);
const LAMBDA = 6;

const ROWS = [
  { title: 'Call 1 makes the share, and leaks 6 bits', calls: [0] },
  { title: 'Call 2 replaces it, and leaks the next 6', calls: [1] },
  { title: 'You then know 12 of its 16 bits', calls: [0, 1] },
];

export default function ShareSeenTwice(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={148}
      description="A share of 16 bits leaks its lowest 6 bits in the call that makes it, and the next 6 in the call that replaces it. Four bits stay unknown."
      caption={
        <>
          A share of only 16 bits, with <Formula>λ = 6</Formula>.
        </>
      }
    >
      {ROWS.map(({ title, calls }, row) => {
        const isTotal = calls.length > 1;
        const blocks = BITS.map((bit, index): Block => {
          const call = Math.floor((BITS.length - 1 - index) / LAMBDA);
          if (!calls.includes(call)) return isTotal ? { text: '?', tone: 'faint' } : {};
          return { text: bit, tone: call === 0 ? 'first' : 'second', solid: !isTotal };
        });
        return (
          <Group key={title} at={[1, row * 51]}>
            <Label x={0} y={9} anchor="start" look={isTotal ? 'heading' : undefined}>
              {title}
            </Label>
            <Row x={0} y={21} pitch={20} height={23} look="code" blocks={blocks} />
          </Group>
        );
      })}
    </Figure>
  );
}
