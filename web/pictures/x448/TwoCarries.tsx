import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Group, Label } from '../kit/index.ts';

const CHAINS = [
  {
    title: '52 + 38 = 90',
    low: '2 + 8 = 10',
    high: '5 + 3 + 1 = 9',
    passed: 'carry 1',
    place: 'in a register',
    tone: 'second',
  },
  {
    title: '52 − 38 = 14',
    low: '12 − 8 = 4',
    high: '5 − 3 − 1 = 1',
    passed: 'borrow 1',
    place: 'in the flag',
    tone: 'first',
  },
] as const;

export default function TwoCarries(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={154}
      description="The sum and the difference of 52 and 38, digit by digit. The sum's carry goes to the tens in a register. The difference's borrow goes to the tens in the flag."
      caption="The low digits are loaded once, and serve both results. Then the high digits are loaded once."
    >
      {CHAINS.map(({ title, low, high, passed, place, tone }, index) => (
        <Group key={title} at={[0, 82 * index]}>
          <Label x={160} y={9} look="heading">
            {title}
          </Label>
          <Box x={1} y={24} width={110} tone={tone} note="high digits">
            {high}
          </Box>
          <Box x={209} y={24} width={110} tone={tone} note="low digits">
            {low}
          </Box>
          <Arrow from={[204, 46]} to={[116, 46]} tone={tone} />
          <Label x={160} y={34} tone={tone}>
            {passed}
          </Label>
          <Label x={160} y={59} look="note">
            {place}
          </Label>
        </Group>
      ))}
    </Figure>
  );
}
