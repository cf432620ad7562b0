import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Figure, Group, Label, Row } from '../kit/index.ts';

const LIMBS = [
  ['ffff', 'ffff'],
  ['1eef', '0000'],
  ['0000', 'beef'],
] as const;

export default function MultiplierEndsEarly(): ReactNode {
  return (
    <Figure
      height={122}
      description="A full-sized limb is multiplied by ffffffff, 1eef0000 and 0000beef. The first two take five cycles. The third, whose upper half is zero, takes four."
      caption="One umull on the modelled M3, when its other operand is large."
    >
      {[
        { x: 29, text: 'upper' },
        { x: 87, text: 'lower' },
        { x: 230, text: 'cycles' },
      ].map(({ x, text }) => (
        <Label key={text} x={x} y={8} look="note">
          {text}
        </Label>
      ))}
      {LIMBS.map(([upper, lower], row) => {
        const isShort = upper === '0000';
        const cycles = upTo(isShort ? 4 : 5).map((cycle): Block => ({
          text: cycle + 1,
          tone: isShort ? 'second' : 'first',
        }));
        return (
          <Group key={upper} at={[1, 22 + row * 34]}>
            <Row
              x={0}
              y={0}
              pitch={58}
              height={28}
              look="code"
              blocks={[
                isShort ? { text: upper, tone: 'second', solid: true } : { text: upper },
                { text: lower },
              ]}
            />
            <Row x={140} y={0} pitch={36} height={28} blocks={cycles} />
          </Group>
        );
      })}
    </Figure>
  );
}
