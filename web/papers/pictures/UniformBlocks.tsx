import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { Box, Label, Picture, type Tone } from './parts.tsx';

interface Block {
  name: string;
  width: number;
  tone: Tone;
}

const DOUBLE: Block = { name: 'double', width: 64, tone: 'first' };
const ADD: Block = { name: 'add', width: 112, tone: 'second' };
const DUMMY: Block = { name: 'add, dropped', width: 112, tone: 'faint' };
const CHECKED: Block = { name: 'double + check', width: 112, tone: 'good' };
const ALIKE: Block = { ...ADD, tone: 'good' };
const GAP = 4;

const LOOPS = [
  { title: 'Double-and-add', note: 'The shapes tell the bits.', blocks: [DOUBLE, ADD, DOUBLE, DOUBLE] },
  {
    title: 'Always add',
    note: 'A fault in a dropped sum does no harm, and so tells a 0.',
    blocks: [DOUBLE, ADD, DOUBLE, DUMMY, DOUBLE, DUMMY],
  },
  {
    title: 'Uniform',
    note: 'All blocks look alike, and all are needed.',
    blocks: [CHECKED, ALIKE, CHECKED, CHECKED],
  },
];

export function UniformBlocks(): ReactNode {
  return (
    <Picture
      width={584}
      height={220}
      description="Double-and-add has short and long blocks. Always-add has two additions that are dropped. The uniform loop has four blocks of one length."
      caption="Three loops at work on the key bits 1, 0, 0. Time runs to the right."
    >
      {LOOPS.map(({ title, note, blocks }, row) => (
        <g key={title} transform={`translate(2 ${row * 76})`}>
          <Label x={0} y={12} anchor="start" look="heading">
            {title}
          </Label>
          <Label x={116} y={12} anchor="start" look="note">
            {note}
          </Label>
          {blocks.map(({ name, width, tone }, index) => (
            <Box
              key={index}
              x={sumOf(blocks.slice(0, index).map((block) => block.width + GAP))}
              y={28}
              width={width}
              tone={tone}
            >
              {name}
            </Box>
          ))}
        </g>
      ))}
    </Picture>
  );
}
