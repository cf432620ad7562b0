import type { ReactNode } from 'react';
import { Arrow, Band, Box, Figure, Group, Label, Sign } from '../kit/index.ts';

const HALVES = [
  { x: 8, title: 'First half', holds: 'share S, step U', leak: 'f' },
  { x: 188, title: 'Second half', holds: 'share S′, U, Y', leak: 'h' },
];

export default function TwoHalvesLeak(): ReactNode {
  return (
    <Figure
      height={196}
      description="A call has two halves, each with its own share. The first hands U and Y to the second. From each half, a function chosen by the attacker gives at most lambda bits."
      caption="One query. U is the refresh’s random step, and Y is the first half’s pairing."
    >
      <Band x={0} y={0} width={320} height={82} />
      <Label x={8} y={13} anchor="start" look="note">
        one call, inside the device
      </Label>
      <Arrow from={[136, 56]} to={[184, 56]} />
      <Label x={160} y={43}>
        U, Y
      </Label>
      {HALVES.map(({ x, title, holds, leak }) => (
        <Group key={leak} at={[x, 0]}>
          <Box x={0} y={28} width={124} tone="first" look="heading" note={holds}>
            {title}
          </Box>
          <Arrow from={[62, 74]} to={[62, 95]} tone="first" thickness={3} />
          <Box x={6} y={100} width={112} tone="second">
            your function {leak}
          </Box>
          <Arrow from={[62, 130]} to={[62, 160]} tone="second" thickness={1} />
          <Label x={70} y={144} anchor="start" tone="second">
            λ bits
          </Label>
        </Group>
      ))}
      <Box x={1} y={164} width={318} height={30} look="heading">
        You, the attacker
      </Box>
      <Sign at={[80, 179]} name="probe" tone="second" />
    </Figure>
  );
}
