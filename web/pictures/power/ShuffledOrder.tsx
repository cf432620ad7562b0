import type { ReactNode } from 'react';
import { Box, Figure, Label, Sign } from '../kit/index.ts';

const ORDERS = [
  [2, 0, 3, 1],
  [0, 3, 1, 2],
  [3, 1, 2, 0],
  [1, 2, 0, 3],
];
const LEFT = 62;
const PITCH = 56;
const WATCHED = 1;

export default function ShuffledOrder(): ReactNode {
  return (
    <Figure
      height={146}
      description="Four traces each handle four bytes in another order. At the moment that the attack looks at, only one of the four traces handles byte 0."
      caption="Shuffling, with 4 bytes in place of 16. A prediction for byte 0 fits this sample in only one trace of 4."
    >
      <Label x={LEFT + (WATCHED + 0.5) * PITCH} y={9} tone="first">
        CPA looks at this sample
      </Label>
      <Box x={LEFT + WATCHED * PITCH - 2} y={22} width={PITCH + 2} height={122} tone="first" />
      {ORDERS.map((order, trace) => {
        const y = 28 + 29 * trace;
        const fits = order[WATCHED] === 0;
        return (
          <g key={trace}>
            <Label x={1} y={y + 12} anchor="start" look="note">
              trace {trace + 1}
            </Label>
            {order.map((byte, moment) => (
              <Box
                key={byte}
                x={LEFT + moment * PITCH + 2}
                y={y}
                width={PITCH - 6}
                height={24}
                tone={byte === 0 ? 'second' : 'plain'}
                solid={byte === 0}
              >
                byte {byte}
              </Box>
            ))}
            <Sign at={[304, y + 12]} name={fits ? 'tick' : 'cross'} tone={fits ? 'good' : 'plain'} />
          </g>
        );
      })}
    </Figure>
  );
}
