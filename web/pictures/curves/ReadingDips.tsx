import type { ReactNode } from 'react';
import { Box, Brace, Figure, Label, type Point, Wire } from '../kit/index.ts';

const PITCH = 52;
const HIGH = 22;
const LOW = 56;

/** D is a doubling, and A an addition. */
const TURNS = ['DA', 'D', 'D', 'DA'];
const OPERATIONS = Array.from(TURNS.join(''));

const startOf = (index: number): number => 4 + index * PITCH;

function dipOf(operation: string, index: number): Point[] {
  const middle = startOf(index) + PITCH / 2;
  const half = operation === 'A' ? 15 : 3;
  return [
    [middle - half - 4, HIGH],
    [middle - half, LOW],
    [middle + half, LOW],
    [middle + half + 4, HIGH],
  ];
}

export default function ReadingDips(): ReactNode {
  return (
    <Figure
      height={136}
      description="A line with six dips: narrow, wide, narrow, narrow, narrow, wide. A narrow dip and then a wide one make a 1. A narrow dip alone makes a 0. These dips spell 1, 0, 0, 1."
      caption="An example, and not this key. D is a doubling, and A an addition."
    >
      <Label x={2} y={8} anchor="start" look="note">
        power
      </Label>
      <Wire points={[[2, HIGH], ...OPERATIONS.flatMap(dipOf), [318, HIGH]]} tone="first" thickness={2} />
      {OPERATIONS.map((operation, index) => (
        <Label
          key={index}
          x={startOf(index) + PITCH / 2}
          y={74}
          look="heading"
          tone={operation === 'A' ? 'second' : 'first'}
        >
          {operation}
        </Label>
      ))}
      {TURNS.map((turn, index) => {
        const from = startOf(TURNS.slice(0, index).join('').length);
        const to = from + turn.length * PITCH;
        const isOne = turn === 'DA';
        return (
          <g key={index}>
            <Brace from={[to - 5, 90]} to={[from + 5, 90]} />
            <Box
              x={(from + to) / 2 - 14}
              y={105}
              width={28}
              look="code"
              tone={isOne ? 'second' : 'plain'}
              solid={isOne}
            >
              {Number(isOne)}
            </Box>
          </g>
        );
      })}
    </Figure>
  );
}
