import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { Arrow, Box, Label, Picture } from './parts.tsx';

const MODULUS = 100;
const KEY = 42;
const FIRST_SHARES = [17, 75, 6, 51];
const PITCH = 136;
const WIDTH = 56;

const reduce = (value: number): number => (value + MODULUS) % MODULUS;

const LANES = [
  { name: 'Share S', y: 34, tone: 'first', sign: '+', valueOf: (first: number) => first },
  { name: 'Share S′', y: 98, tone: 'second', sign: '−', valueOf: (first: number) => reduce(KEY - first) },
] as const;

export function WalkingShares(): ReactNode {
  return (
    <Picture
      width={584}
      height={200}
      description="Over four calls, the first share is 17, 75, 6 and 51, and the second 25, 67, 36 and 91. Their sum modulo 100 is always the key, 42."
      caption="The key 42 as two shares, modulo 100. Each call adds a random step to one share, and takes it from the other. The real shares are points of a curve."
    >
      {LANES.map(({ name, y }) => (
        <Label key={name} x={0} y={y + 16} anchor="start" look="heading">
          {name}
        </Label>
      ))}
      <Label x={0} y={178} anchor="start" look="note">
        Never computed
      </Label>
      {FIRST_SHARES.map((first, call) => (
        <g key={call} transform={`translate(${112 + call * PITCH} 0)`}>
          <Label x={WIDTH / 2} y={12} look="note">
            call {call + 1}
          </Label>
          {LANES.map(({ name, y, tone, sign, valueOf }) => (
            <g key={name}>
              <Box x={0} y={y} width={WIDTH} tone={tone}>
                {valueOf(first)}
              </Box>
              {call > 0 && (
                <>
                  <Arrow from={[WIDTH - PITCH + 4, y + 16]} to={[-4, y + 16]} />
                  <Label x={(WIDTH - PITCH) / 2} y={y + 3} look="note">
                    {sign} {reduce(first - itemAt(FIRST_SHARES, call - 1))}
                  </Label>
                </>
              )}
            </g>
          ))}
          <Box x={0} y={162} width={WIDTH} tone="faint">
            sum {KEY}
          </Box>
        </g>
      ))}
    </Picture>
  );
}
