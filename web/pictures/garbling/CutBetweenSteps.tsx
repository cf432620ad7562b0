import type { ReactNode } from 'react';
import { Box, Figure, Group, Label, Sign } from '../kit/index.ts';

const ORDERS = [
  {
    title: 'Answer first',
    done: 'give the label',
    lost: 'set the used bit',
    outcome: 'He has a label, and can ask for the other.',
    tone: 'second',
  },
  {
    title: 'Set the used bit first',
    done: 'set the used bit',
    lost: 'give the label',
    outcome: 'He has nothing, and the memory is spent.',
    tone: 'good',
  },
] as const;

export default function CutBetweenSteps(): ReactNode {
  return (
    <Figure
      height={164}
      description="The power is cut between a memory's two actions. A memory that answers first has given a label and is still unused. A memory that sets its used bit first has given nothing."
      caption="The attacker cuts the power between the two actions, so the dashed one never happens."
    >
      {ORDERS.map(({ title, done, lost, outcome, tone }, index) => (
        <Group key={title} at={[0, 88 * index]}>
          <Label x={2} y={9} anchor="start" look="heading">
            {title}
          </Label>
          <Box x={2} y={23} width={136} tone="first">
            {done}
          </Box>
          <Sign at={[160, 37]} name="fault" tone="second" />
          <Box x={182} y={23} width={136} tone="faint">
            {lost}
          </Box>
          <Label x={2} y={65} anchor="start" tone={tone}>
            {outcome}
          </Label>
        </Group>
      ))}
    </Figure>
  );
}
