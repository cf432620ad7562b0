import type { ReactNode } from 'react';
import { Brace, Dot, Figure, Label, Sign } from '../kit/index.ts';
import { TRUE_Y, TwoLanes, WEAK_Y } from './two-lanes.tsx';

export default function FaultAfterTheCheck(): ReactNode {
  return (
    <Figure
      height={148}
      description="The input is on P-256, and passes the check. A fault then moves it to a weak curve, where the device multiplies it by the key."
      caption="Time runs to the right. The check saw a good point, but the key meets a bad one."
    >
      <TwoLanes faultX={140} endX={312} />
      <Dot at={[84, TRUE_Y]} />
      <Label x={76} y={14} look="note">
        check
      </Label>
      <Sign at={[106, 14]} name="tick" tone="good" />
      <Label x={153} y={14} anchor="start" look="note" tone="second">
        one bit flips
      </Label>
      <Brace from={[312, WEAK_Y + 25]} to={[146, WEAK_Y + 25]} />
      <Label x={229} y={WEAK_Y + 45} look="note">
        multiply by the key
      </Label>
    </Figure>
  );
}
