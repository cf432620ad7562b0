import type { ReactNode } from 'react';
import { type Block, Figure, Group, Label, Row } from '../kit/index.ts';

const DOUBLE: Block = { text: 'dbl', width: 38, tone: 'first' };
const ADD: Block = { text: 'add', width: 68, tone: 'second' };
const DUMMY: Block = { text: 'dummy', width: 68, tone: 'faint' };
const CHECKED: Block = { text: 'dbl, test', width: 68, tone: 'good' };
const ALIKE: Block = { ...ADD, tone: 'good' };

const LOOPS = [
  { title: 'Double-and-add', note: 'The shapes tell the bits.', blocks: [DOUBLE, ADD, DOUBLE, DOUBLE] },
  {
    title: 'Always add',
    note: 'A fault in a dummy does no harm, and so tells a 0.',
    blocks: [DOUBLE, ADD, DOUBLE, DUMMY, DOUBLE, DUMMY],
  },
  {
    title: 'Uniform',
    note: 'All blocks look alike, and all are needed.',
    blocks: [CHECKED, ALIKE, CHECKED, CHECKED],
  },
];

export default function UniformBlocks(): ReactNode {
  return (
    <Figure
      height={228}
      description="Double-and-add has short and long blocks. Always-add has two dummy additions, which are dropped. The uniform loop has four blocks of one length."
      caption="Three loops at work on the key bits 1, 0, 0. Time runs to the right. “dbl” is a doubling, and “test” checks the point."
    >
      {LOOPS.map(({ title, note, blocks }, row) => (
        <Group key={title} at={[1, row * 80]}>
          <Label x={0} y={8} anchor="start" look="heading">
            {title}
          </Label>
          <Row x={0} y={20} height={28} blocks={blocks} />
          <Label x={0} y={59} anchor="start" look="note">
            {note}
          </Label>
        </Group>
      ))}
    </Figure>
  );
}
