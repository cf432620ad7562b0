import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { type Block, Brace, Figure, Label, Row, type Tone } from '../kit/index.ts';

const ROUNDS = 10;
const PITCH = 13;
const LEFT = 28;
const SCHEDULE_LEFT = LEFT + 17 * PITCH;
const TOP = 34;

const sboxes = (count: number, tone: Tone): Block[] => upTo(count).map(() => ({ tone }));

export default function TwoHundredSboxes(): ReactNode {
  return (
    <Figure
      height={188}
      description="A grid of 200 S-boxes: ten rounds, each with 16 for the block and 4 for the round key. Each S-box has 36 AND gates, which makes 7,200 tables."
      caption="Each small square is one S-box. The 7,200 tables take 338 KiB, which is more than the device’s RAM, so the device reads them piece by piece."
    >
      <Label x={LEFT + 8 * PITCH} y={9} tone="first">
        for the block
      </Label>
      <Brace from={[LEFT, 29]} to={[LEFT + 16 * PITCH - 2, 29]} tone="first" />
      <Label x={SCHEDULE_LEFT + 2 * PITCH} y={9} tone="second">
        for the key
      </Label>
      <Brace from={[SCHEDULE_LEFT, 29]} to={[SCHEDULE_LEFT + 4 * PITCH - 2, 29]} tone="second" />
      <Label x={12} y={TOP + 5 * PITCH} look="note" turned>
        10 rounds
      </Label>
      {upTo(ROUNDS).map((round) => (
        <g key={round}>
          <Row x={LEFT} y={TOP + round * PITCH} pitch={PITCH} height={11} blocks={sboxes(16, 'first')} />
          <Row
            x={SCHEDULE_LEFT}
            y={TOP + round * PITCH}
            pitch={PITCH}
            height={11}
            blocks={sboxes(4, 'second')}
          />
        </g>
      ))}
      <Label x={164} y={178}>
        200 S-boxes × 36 ANDs = 7,200 tables
      </Label>
    </Figure>
  );
}
