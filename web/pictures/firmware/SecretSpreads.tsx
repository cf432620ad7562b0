import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Label, Sign } from '../kit/index.ts';

const VALUES = [
  { name: 'secret', example: 'C4 …', y: 1 },
  { name: 'nibble', example: '12', y: 59 },
  { name: 'expected', example: '‘c’', y: 135 },
  { name: 'differences', example: '0 if right', y: 193 },
];
const USES = [
  { code: 'shift and AND', from: 29, to: 59, isSafe: true },
  { code: 'DIGITS[nibble]', from: 87, to: 135, isSafe: false },
  { code: 'XOR and OR', from: 163, to: 193, isSafe: true },
];

export default function SecretSpreads(): ReactNode {
  return (
    <Figure
      height={224}
      description="The secret flows into nibble, then into expected, then into differences. The first and last steps are arithmetic, and pass. The middle step uses the nibble as an address, and is reported."
      caption="Whatever is computed from a secret is secret too. The check allows this arithmetic, and reports the address."
    >
      {VALUES.map(({ name, example, y }) => (
        <g key={name}>
          <Label x={62} y={y + 14} anchor="end" look="note">
            {example}
          </Label>
          <Box x={70} y={y} width={108} tone="second" look="code">
            {name}
          </Box>
        </g>
      ))}
      {USES.map(({ code, from, to, isSafe }) => {
        const y = (from + to) / 2;
        return (
          <g key={code}>
            <Arrow from={[124, from + 3]} to={[124, to - 4]} tone="second" />
            <Sign at={[150, y]} name={isSafe ? 'tick' : 'cross'} tone={isSafe ? 'good' : 'second'} />
            <Label x={166} y={isSafe ? y : y - 9} anchor="start" look={isSafe ? 'note' : 'code'}>
              {code}
            </Label>
            {!isSafe && (
              <Label x={166} y={y + 9} anchor="start" look="heading" tone="second">
                a secret address
              </Label>
            )}
          </g>
        );
      })}
    </Figure>
  );
}
