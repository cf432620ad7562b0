import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Group, Label } from '../kit/index.ts';

/** The key's bits so far, 101. */
const KNOWN = 5;
const NAMES = ['low', 'high'];

function Guess({ bit }: { bit: number }): ReactNode {
  const middleOf = (column: number): number => 36 + 76 * column;
  const doubled = middleOf(bit);
  const summed = middleOf(1 - bit);
  const towardsSum = Math.sign(summed - doubled);
  return (
    <Group at={[2 + 168 * bit, 0]}>
      <Label x={74} y={9} look="heading">
        If the next bit is {bit}
      </Label>
      {NAMES.map((name, column) => {
        const isDoubled = column === bit;
        const tone = isDoubled ? 'second' : 'plain';
        const left = middleOf(column) - 32;
        return (
          <g key={name}>
            <Box x={left} y={24} width={64} tone={tone} note={name}>
              {`${KNOWN + column}P`}
            </Box>
            <Box x={left} y={104} width={64} tone={tone} solid={isDoubled}>
              {`${2 * KNOWN + bit + column}P`}
            </Box>
            <Label x={middleOf(column)} y={144} look="note" tone={tone}>
              {isDoubled ? 'double' : 'sum'}
            </Label>
          </g>
        );
      })}
      <Arrow from={[doubled, 72]} to={[doubled, 99]} tone="second" thickness={2.5} />
      <Arrow from={[summed, 72]} to={[summed, 99]} />
      <Arrow from={[doubled + 20 * towardsSum, 72]} to={[summed - 18 * towardsSum, 99]} />
    </Group>
  );
}

export default function WhichIsDoubled(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={154}
      description="From the points 5P and 6P, a 0 bit doubles the low point to 10P, and a 1 bit doubles the high point to 12P. Both compute the sum 11P."
      caption="The sum is the same for both guesses. The doubling is not."
    >
      <Guess bit={0} />
      <Guess bit={1} />
    </Figure>
  );
}
