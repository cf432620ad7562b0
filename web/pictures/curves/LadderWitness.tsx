import type { ReactNode } from 'react';
import { Arrow, Box, Brace, Figure, Label, type Point, type Tone } from '../kit/index.ts';

const HALF = 22;

const POINTS: { name: string; at: Point; tone?: Tone }[] = [
  { name: '2P', at: [84, 14] },
  { name: '3P', at: [208, 14] },
  { name: '4P', at: [40, 84], tone: 'first' },
  { name: '5P', at: [146, 84], tone: 'first' },
  { name: '6P', at: [252, 84], tone: 'good' },
];

export default function LadderWitness(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={152}
      description="From 2P and 3P the device makes 4P, 5P and 6P. It keeps 4P and 5P. The witness 6P, made by doubling 3P, must equal what the kept pair predicts."
      caption="Here the second bit is 0. For a 1, the new pair is 5P and 6P, and the witness is 4P."
    >
      <Arrow from={[76, 31]} to={[48, 66]} />
      <Arrow from={[98, 31]} to={[134, 66]} />
      <Arrow from={[194, 31]} to={[158, 66]} />
      <Arrow from={[216, 31]} to={[244, 66]} />
      <Label x={52} y={44} anchor="end" look="note">
        double
      </Label>
      <Label x={146} y={44} look="note">
        add
      </Label>
      <Label x={240} y={44} anchor="start" look="note">
        double
      </Label>
      {POINTS.map(({ name, at: [x, y], tone }) => (
        <Box
          key={name}
          x={x - HALF}
          y={y - 13}
          width={2 * HALF}
          height={26}
          tone={tone}
          solid={tone !== undefined}
        >
          {name}
        </Box>
      ))}
      <Label x={258} y={110} anchor="start" look="note" tone="good">
        witness
      </Label>
      <Brace from={[168, 102]} to={[18, 102]} tone="first" />
      <Label x={93} y={122} look="note" tone="first">
        the new pair
      </Label>
      <Arrow from={[138, 124]} to={[246, 103]} bend={-12} tone="good" dashed />
      <Label x={206} y={142} look="note" tone="good">
        predict, and compare
      </Label>
    </Figure>
  );
}
