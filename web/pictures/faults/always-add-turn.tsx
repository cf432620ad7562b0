// One turn of always-add, which starts from 3P. The pictures with and without a fault share it.
import type { ReactNode } from 'react';
import { Arrow, Box, Label, Sign, Wire } from '../kit/index.ts';

export const TURN_HEIGHT = 150;

export const BIT_OPTIONS: [number, string][] = [
  [0, '0'],
  [1, '1'],
];

export function Turn({ bit, isStruck }: { bit: number; isStruck?: boolean }): ReactNode {
  const sum = isStruck ? 'wrong' : '7P';
  const sumTone = isStruck ? 'second' : 'first';
  const resultTone = bit ? sumTone : 'first';
  return (
    <>
      <Box x={1} y={30} width={44} tone="first">
        3P
      </Box>
      <Arrow from={[49, 44]} to={[112, 44]} tone="first" />
      <Label x={80} y={30} look="note">
        double
      </Label>
      <Box x={117} y={30} width={56} tone="first">
        6P
      </Box>
      <Arrow from={[177, 44]} to={[240, 44]} tone="first" />
      <Label x={208} y={30} look="note">
        add P
      </Label>
      <Box x={245} y={30} width={60} tone={sumTone}>
        {sum}
      </Box>
      <Label x={275} y={16} look="note">
        the sum
      </Label>
      {isStruck && <Sign at={[311, 17]} name="fault" tone="second" />}
      <Wire
        points={[
          [145, 62],
          [145, 108],
          [174, 108],
        ]}
        tone={bit ? 'faint' : 'first'}
        thickness={bit ? 1.5 : 2.5}
        arrow={!bit}
      />
      <Wire
        points={[
          [275, 62],
          [275, 108],
          [246, 108],
        ]}
        tone={bit ? sumTone : 'faint'}
        thickness={bit ? 2.5 : 1.5}
        arrow={bit === 1}
      />
      <Label x={137} y={84} anchor="end" look={bit ? 'note' : 'heading'}>
        kept for a 0
      </Label>
      <Label x={267} y={78} anchor="end" look={bit ? 'heading' : 'note'}>
        kept for a 1
      </Label>
      <Box x={180} y={94} width={60} tone={resultTone} solid>
        {bit ? sum : '6P'}
      </Box>
      <Label x={210} y={137} look="note">
        the new running point
      </Label>
    </>
  );
}
