import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Arrow, Box, Figure, Label } from '../kit/index.ts';

const CELL = 16;
const TOP = 40;

/** Which bytes of the state each step's first turn works on. The state is filled column by column. */
const STEPS = [
  { name: 'add_\nround_key', work: '16 turns', bytes: [0] },
  { name: 'sub_\nbytes', work: '16 turns', bytes: [0] },
  { name: 'shift_\nrows', work: 'no loop', bytes: upTo(16).filter((byte) => byte % 4 > 0) },
  { name: 'mix_\ncolumns', work: '4 turns', bytes: upTo(4) },
];

export default function AesRound(): ReactNode {
  return (
    <Figure
      height={130}
      description="The 16 bytes of the state, as a square, go through four steps. The first two take one byte at a time, in 16 turns. The third moves twelve bytes with no loop. The fourth takes one column at a time, in 4 turns."
      caption="The 16 bytes of the state in one round. The filled bytes are handled together."
    >
      {STEPS.map(({ name, work, bytes }, step) => {
        const left = 9 + 82 * step;
        return (
          <g key={name}>
            <Label x={left + 31} y={18} look="code">
              {name}
            </Label>
            {upTo(16).map((byte) => (
              <Box
                key={byte}
                x={left + CELL * Math.floor(byte / 4)}
                y={TOP + CELL * (byte % 4)}
                width={CELL - 2}
                height={CELL - 2}
                tone={bytes.includes(byte) ? 'first' : 'plain'}
                solid={bytes.includes(byte)}
              />
            ))}
            {step > 0 && <Arrow from={[left - 16, TOP + 31]} to={[left - 4, TOP + 31]} />}
            <Label x={left + 31} y={118} look="heading">
              {work}
            </Label>
          </g>
        );
      })}
    </Figure>
  );
}
