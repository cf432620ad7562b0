import type { ReactNode } from 'react';
import { type Block, Figure, Group, Label, Row } from '../kit/index.ts';

const BITS = [1, 0, 0, 1, 1, 0, 1];

/** A 1 takes an addition as well as a doubling. */
const blockOf = (bit: number): Block => ({ text: bit, width: bit ? 60 : 26, tone: bit ? 'second' : 'first' });

const WAYS = [
  {
    title: 'BEG-KEM multiplies by a random t',
    note: 'Double-and-add: the trace’s shapes spell out t.',
    blocks: BITS.map(blockOf),
  },
  {
    title: 'BEG-KEM+ encodes a random t and z',
    note: 'The trace’s shapes say nothing of t or z.',
    blocks: ['encode t', 'encode z'].map((text): Block => ({ text, width: 159, tone: 'good' })),
  },
];

export default function TwoRefreshes(): ReactNode {
  return (
    <Figure
      height={148}
      description="BEG-KEM's refresh has a long block for each 1 of its scalar and a short one for each 0. That of BEG-KEM+ has just two encodings."
      caption="Two ways to make U, the random step that moves the shares. Time runs to the right."
    >
      {WAYS.map(({ title, note, blocks }, row) => (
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
