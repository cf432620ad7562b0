import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { Arrow, Brace, Figure, Group, Label, Row, Sign } from '../kit/index.ts';

const FIRST_CYCLE = 41_000;
const TURN_CYCLES = 42_358;
const PITCH = 102;

export default function WhereSumsWait(): ReactNode {
  return (
    <Figure
      height={112}
      description="Three turns, each a doubling and an addition. The sum is ready at the end of each turn: at cycles 41,000, 83,358 and 125,716."
      caption="The cycles at which to strike the first three sums. Each call gets one fault."
    >
      {upTo(3).map((turn) => (
        <Group key={turn} at={[1 + turn * PITCH, 0]}>
          <Label x={PITCH + 8} y={9} anchor="end" look="heading" tone="second">
            {formatCount(FIRST_CYCLE + turn * TURN_CYCLES)}
          </Label>
          <Sign at={[PITCH - 19, 32]} name="fault" tone="second" />
          <Arrow from={[PITCH - 5, 22]} to={[PITCH - 5, 46]} tone="second" />
          <Row
            x={0}
            y={50}
            height={28}
            blocks={[
              { text: 'double', width: 54, tone: 'first' },
              { text: 'add', width: PITCH - 56 },
            ]}
          />
          <Brace from={[PITCH - 4, 83]} to={[0, 83]} />
          <Label x={PITCH / 2 - 2} y={102} look="note">
            turn {turn}
          </Label>
        </Group>
      ))}
    </Figure>
  );
}
