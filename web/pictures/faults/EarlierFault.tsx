import type { ReactNode } from 'react';
import { mixed, shifted } from '../../../lessons/worked/aes-errors.ts';
import { Arrow, Figure } from '../kit/index.ts';
import { State } from './aes-state.tsx';

const CELL = 15;
const PITCH = 82;
const COLUMN = mixed(0);
const DEALT = COLUMN.map(shifted);

const STAGES = [
  { title: 'round 8:\nthe fault', wrong: [0] },
  { title: 'round 8:\nMixColumns', wrong: COLUMN },
  { title: 'round 9:\nShiftRows', wrong: DEALT },
  { title: 'round 9:\nMixColumns', wrong: DEALT.flatMap(mixed) },
];

export default function EarlierFault(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={100}
      description="Four squares of 16 bytes. One wrong byte becomes a wrong column, then one wrong byte in each column, and then four wrong columns."
      caption="Filled bytes are wrong. In the third square, each column has exactly one wrong byte, as the sieve needs."
    >
      {STAGES.map(({ title, wrong }, index) => (
        <g key={title}>
          {index > 0 && <Arrow from={[index * PITCH - 17, 30]} to={[index * PITCH - 2, 30]} />}
          <State at={[3 + index * PITCH, 1]} cell={CELL} title={title} wrong={wrong} />
        </g>
      ))}
    </Figure>
  );
}
