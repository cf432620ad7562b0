import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Label } from '../kit/index.ts';

const KEY = 11;
const ORDER = 25;
const INPUT = 3;
const CALLS = [
  { blind: 1, lambda: 2 },
  { blind: 3, lambda: 5 },
  { blind: 2, lambda: 7 },
];
const MIDDLE = 79;

export default function ThreeCallsOneResult(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={134}
      description="Three calls start from the key 11 and the input 3. They compute with the scalars 36, 86 and 61, and the fractions 6/2, 15/5 and 21/7. All three give the same result."
      caption={`Three calls on a tiny curve of ${ORDER} points. The numbers inside the device differ in every call, and the result does not.`}
    >
      <Box x={1} y={MIDDLE - 22} width={64} height={44} />
      <Label x={33} y={MIDDLE}>
        {`key ${KEY}\nx = ${INPUT}`}
      </Label>
      <Label x={130} y={10} look="note" tone="second">
        scalar
      </Label>
      <Label x={190} y={10} look="note" tone="first">
        point
      </Label>
      {CALLS.map(({ blind, lambda }, index) => {
        const aside = index - 1;
        const y = MIDDLE + 40 * aside;
        return (
          <g key={blind}>
            <Arrow from={[69, MIDDLE + 12 * aside]} to={[97, y]} />
            <Box x={102} y={y - 14} width={56} tone="second">
              {KEY + blind * ORDER}
            </Box>
            <Box x={162} y={y - 14} width={56} tone="first">
              {`${lambda * INPUT} / ${lambda}`}
            </Box>
            <Arrow from={[222, y]} to={[250, MIDDLE + 12 * aside]} />
          </g>
        );
      })}
      <Box x={255} y={MIDDLE - 22} width={64} tone="good" note="result">
        {`${KEY}P`}
      </Box>
    </Figure>
  );
}
