import type { ReactNode } from 'react';
import { Box, Figure, Label } from '../kit/index.ts';

const FIRST_BYTE = [
  { guess: '3A', percent: 60 },
  { guess: '2B', percent: 30 },
  { guess: 'C0', percent: 10 },
];
const SECOND_BYTE = [
  { guess: '91', percent: 50 },
  { guess: '7E', percent: 40 },
  { guess: '05', percent: 10 },
];
const TRUE_KEY = '2B 7E';

const leftOf = (column: number): number => 78 + 81 * column;
const topOf = (row: number): number => 42 + 47 * row;

const KEYS = FIRST_BYTE.flatMap((first, row) =>
  SECOND_BYTE.map((second, column) => ({
    name: `${first.guess} ${second.guess}`,
    percent: (first.percent * second.percent) / 100,
    row,
    column,
  })),
).toSorted((a, b) => b.percent - a.percent);

export default function KeyOrder(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={182}
      description="A table of nine two-byte keys, numbered from the most likely to the least. The true key is only the second guess for each byte, and is reached at the fourth try."
      caption={`A key of two bytes, with made-up chances that multiply. The true key, ${TRUE_KEY}, leads at neither byte, but is the fourth try.`}
    >
      <Label x={198} y={9} look="note">
        guesses at the second byte
      </Label>
      <Label x={1} y={29} anchor="start" look="note">
        first byte
      </Label>
      {SECOND_BYTE.map(({ guess, percent }, column) => (
        <Label key={guess} x={leftOf(column) + 39} y={29}>
          {guess}: {percent}%
        </Label>
      ))}
      {FIRST_BYTE.map(({ guess, percent }, row) => (
        <Label key={guess} x={1} y={topOf(row) + 22} anchor="start">
          {guess}: {percent}%
        </Label>
      ))}
      {KEYS.map(({ name, percent, row, column }, index) => (
        <Box
          key={name}
          x={leftOf(column)}
          y={topOf(row)}
          width={78}
          note={`${percent}%`}
          tone={name === TRUE_KEY ? 'second' : 'plain'}
          solid={name === TRUE_KEY}
        >
          try {index + 1}
        </Box>
      ))}
    </Figure>
  );
}
