import type { ReactNode } from 'react';
import { type Block, Figure, Group, Label, Row, Sign, Wire } from '../kit/index.ts';

const LEFT = 22;
const PITCH = 112;
const NOTICES: Block = { text: 'double, check', tone: 'second', solid: true };

const CASES: { title: string; blocks: Block[] }[] = [
  { title: 'The fault meets a doubling', blocks: [NOTICES] },
  { title: 'The fault meets an addition', blocks: [{ text: 'add', tone: 'second' }, NOTICES] },
];

export default function AlarmComesLater(): ReactNode {
  return (
    <Figure
      height={160}
      description="A fault just before a doubling raises the alarm after one block. A fault just before an addition raises it after two blocks, because only a doubling checks the point."
      caption="Only a doubling checks its point, so an addition delays the alarm by one block."
    >
      {CASES.map(({ title, blocks }, row) => {
        const end = LEFT + blocks.length * PITCH;
        return (
          <Group key={title} at={[0, row * 70]}>
            <Label x={0} y={9} anchor="start" look="heading">
              {title}
            </Label>
            <Sign at={[9, 38]} name="fault" tone="second" />
            <Row x={LEFT} y={24} pitch={PITCH} height={28} blocks={blocks} />
            <Sign at={[end + 14, 38]} name="clock" tone="second" />
            <Label x={end + 29} y={38} anchor="start" tone="second">
              alarm
            </Label>
          </Group>
        );
      })}
      <Wire
        points={[
          [LEFT, 136],
          [316, 136],
        ]}
        thickness={1}
        arrow
      />
      <Label x={316} y={150} anchor="end" look="note">
        time
      </Label>
    </Figure>
  );
}
