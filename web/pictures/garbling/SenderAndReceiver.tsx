import type { ReactNode } from 'react';
import { Arrow, Band, Box, Chip, Figure, Label, Sign } from '../kit/index.ts';

const PARCELS = [
  { name: 'tables', note: 'the gates', x: 1, width: 78, tone: 'first' },
  { name: 'labels', note: 'for her x', x: 85, width: 78, tone: 'first' },
  { name: 'one-time memories', note: 'labels for his y', x: 169, width: 150, tone: 'good' },
] as const;

export default function SenderAndReceiver(): ReactNode {
  return (
    <Figure
      height={222}
      description="The sender garbles a circuit in a safe place. She hands over tables, labels for her secret, and one-time memories. The receiver evaluates them on a chip that he may probe, and gets only the result."
      caption="Only the one-time memories must resist the receiver. He may probe everything else that he gets."
    >
      <Band x={1} y={1} width={318} height={46} />
      <Sign at={[24, 24]} name="key" tone="second" />
      <Label x={44} y={15} anchor="start" look="heading">
        The sender, with her secret x
      </Label>
      <Label x={44} y={33} anchor="start" look="note">
        garbles the circuit in a safe place
      </Label>
      {PARCELS.map(({ name, note, x, width, tone }) => (
        <g key={name}>
          <Arrow from={[x + width / 2, 51]} to={[x + width / 2, 69]} />
          <Box x={x} y={74} width={width} tone={tone} note={note}>
            {name}
          </Box>
          <Arrow from={[x + width / 2, 122]} to={[x + width / 2, 140]} />
        </g>
      ))}
      <Band x={1} y={145} width={318} height={76} />
      <Label x={10} y={165} anchor="start" look="heading">
        The receiver
      </Label>
      <Label x={10} y={192} anchor="start" look="note">
        {'chooses y, and\nevaluates once'}
      </Label>
      <Chip x={132} y={159} width={72} height={48} />
      <Sign at={[168, 183]} name="probe" tone="second" />
      <Arrow from={[214, 183]} to={[240, 183]} />
      <Box x={246} y={169} width={64} tone="good" solid>
        f(x, y)
      </Box>
    </Figure>
  );
}
