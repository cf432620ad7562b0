// Rows of boxes: bytes in memory, the bits of a number, and operations in time.
import type { ReactNode } from 'react';
import { sumOf, upTo } from '../../../common/arrays.ts';
import type { Tone } from './geometry.ts';
import { Box } from './shapes.tsx';
import type { Look } from './text.tsx';

const GAP = 2;

export interface Block {
  text?: string | number;
  /** With the gap after it. */
  width?: number;
  tone?: Tone;
  solid?: boolean;
}

interface RowProps {
  x: number;
  y: number;
  /** The width of a block that has none of its own. */
  pitch?: number;
  height?: number;
}

export function Row({
  x,
  y,
  pitch = 24,
  height = 24,
  look,
  blocks,
}: RowProps & { look?: Look; blocks: Block[] }): ReactNode {
  const widths = blocks.map(({ width = pitch }) => width);
  return blocks.map(({ text, width = pitch, tone, solid }, index) => (
    <Box
      key={index}
      x={x + sumOf(widths.slice(0, index))}
      y={y}
      width={width - GAP}
      height={height}
      tone={tone}
      solid={solid}
      look={look}
    >
      {text}
    </Box>
  ));
}

/** The highest first. */
export const bitsOf = (value: number, count = 8): number[] =>
  upTo(count).map((index) => (value >> (count - 1 - index)) & 1);

/** The ones are filled. */
export function Bits({
  value,
  count,
  tone = 'first',
  ...row
}: RowProps & { value: number; count?: number; tone?: Tone }): ReactNode {
  const blocks = bitsOf(value, count).map((bit): Block =>
    bit ? { text: 1, tone, solid: true } : { text: 0 },
  );
  return <Row {...row} look="code" blocks={blocks} />;
}
