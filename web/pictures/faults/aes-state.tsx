// What the pictures of a fault in AES share. A byte's place is 4 × column + row.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Box, Group, Label, type Point } from '../kit/index.ts';

interface StateProps {
  at: Point;
  /** The side of one byte. */
  cell: number;
  title: string;
  wrong: number[];
  /** What to write in each wrong byte, in the same order. */
  texts?: (string | number)[];
}

export function State({ at, cell, title, wrong, texts = [] }: StateProps): ReactNode {
  return (
    <Group at={at}>
      {upTo(16).map((place) => (
        <Box
          key={place}
          x={Math.floor(place / 4) * cell}
          y={(place % 4) * cell}
          width={cell - 2}
          height={cell - 2}
          tone={wrong.includes(place) ? 'second' : 'plain'}
          solid={wrong.includes(place)}
        >
          {texts[wrong.indexOf(place)]}
        </Box>
      ))}
      <Label x={2 * cell - 1} y={4 * cell + 19} look="note">
        {title}
      </Label>
    </Group>
  );
}
