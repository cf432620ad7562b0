import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Box, Figure, Label, Row, Sign } from '../kit/index.ts';

const CALLS = 3;
const LEFT = 46;
const PITCH = 56;

export default function EightMoreBits(): ReactNode {
  return (
    <Figure
      height={122}
      description="Three calls are stopped after 8, 16 and 24 steps. In each call only the last eight bits are new, since the earlier calls gave the rest."
      caption="Each glitch comes eight steps later than the one before. Only eight bits are unknown in any call."
    >
      <Label x={LEFT} y={8} anchor="start" look="note">
        the key’s bits, from the top
      </Label>
      {upTo(CALLS).map((call) => {
        const y = 22 + 35 * call;
        const end = LEFT + (call + 1) * PITCH;
        const blocks = upTo(call + 1).map((group): Block =>
          group < call ? { text: 'known', tone: 'good' } : { text: '8 new', tone: 'second', solid: true },
        );
        return (
          <g key={call}>
            <Label x={1} y={y + 13} anchor="start" look="note">
              call {call + 1}
            </Label>
            <Row x={LEFT} y={y} pitch={PITCH} height={26} blocks={blocks} />
            <Sign at={[end + 9, y + 13]} name="fault" tone="second" />
            <Box x={end + 20} y={y} width={298 - end} height={26} tone="faint">
              not run
            </Box>
          </g>
        );
      })}
    </Figure>
  );
}
