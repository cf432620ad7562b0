import type { ReactNode } from 'react';
import { Arrow, Chip, Figure, Label, Sign } from '../kit/index.ts';

export default function ThreeWaysIn(): ReactNode {
  return (
    <Figure
      height={168}
      description="A chip that passed its leakage test, and three ways to attack it: a probe on its swaps, a glitch in its loop, and a chosen input."
      caption="The leakage test tried none of these three."
    >
      <Chip x={112} y={54} width={96} height={60} tone="good" note="test passed">
        X448
      </Chip>
      <Sign at={[64, 12]} name="probe" tone="second" />
      <Label x={82} y={12} anchor="start" tone="second">
        1. Watch the swaps closely
      </Label>
      <Arrow from={[160, 45]} to={[160, 25]} tone="second" />
      <Sign at={[76, 156]} name="fault" tone="second" />
      <Label x={92} y={156} anchor="start" tone="second">
        2. Cut the loop short
      </Label>
      <Arrow from={[160, 144]} to={[160, 124]} tone="second" />
      <Label x={2} y={84} anchor="start" tone="second">
        {'3. Choose\nthe input'}
      </Label>
      <Arrow from={[76, 84]} to={[101, 84]} tone="second" />
      <Arrow from={[218, 84]} to={[246, 84]} />
      <Label x={254} y={84} anchor="start">
        result
      </Label>
    </Figure>
  );
}
