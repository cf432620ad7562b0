import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Figure, Group, Label, Row, Sign } from '../kit/index.ts';

const LAST_BITS = Array.from('011010011000');
const STRIDE = 4;
const LEFT = 78;
const PITCH = 20;

function blockOf(bit: string, index: number, fault: number): Block {
  if (index < fault) return { tone: 'faint' };
  return index < fault + STRIDE ? { text: '?', tone: 'second', solid: true } : { text: bit, tone: 'first' };
}

export default function FourBitsACall(): ReactNode {
  return (
    <Figure
      height={160}
      description="The last twelve steps of three faulted calls. Each fault comes four steps earlier than the one before, so only four of the bits after it are unknown."
      caption="The ladder’s last twelve steps, with their key bits. After each fault, only four bits are still unknown."
    >
      {upTo(3).map((call) => {
        const fault = LAST_BITS.length - STRIDE * (call + 1);
        return (
          <Group key={call} at={[0, call * 54]}>
            <Label x={0} y={37} anchor="start" look="note">
              fault {call + 1}
            </Label>
            <Label x={LEFT - 12} y={37} look="note">
              …
            </Label>
            <Sign at={[LEFT + fault * PITCH, 12]} name="fault" tone="second" />
            <Row
              x={LEFT}
              y={25}
              pitch={PITCH}
              look="code"
              blocks={LAST_BITS.map((bit, index) => blockOf(bit, index, fault))}
            />
            <Label x={LEFT + (fault + STRIDE / 2) * PITCH} y={13} look="note" tone="second">
              guess
            </Label>
            {call > 0 && (
              <Label
                x={LEFT + (LAST_BITS.length - (call * STRIDE) / 2) * PITCH}
                y={13}
                look="note"
                tone="first"
              >
                known
              </Label>
            )}
          </Group>
        );
      })}
    </Figure>
  );
}
