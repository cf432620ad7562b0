import type { ReactNode } from 'react';
import { Arrow, Box, Figure, Label } from '../kit/index.ts';

export default function TwoNextPoints(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={132}
      description="After the bits 11, the running point is 3P, which is doubled to 6P. If the next bit is 0, the next doubling gives 12P. If it is 1, an addition gives 7P, and the next doubling 14P."
      caption="A key that begins 11. Each guess at its next bit predicts a different point."
    >
      <Box x={1} y={52} width={34}>
        3P
      </Box>
      <Arrow from={[38, 66]} to={[83, 66]} />
      <Label x={60} y={44} look="note">
        double
      </Label>
      <Box x={87} y={52} width={34}>
        6P
      </Box>
      <Label x={318} y={9} anchor="end" look="heading" tone="first">
        if the bit is 0
      </Label>
      <Arrow from={[124, 60]} to={[271, 36]} bend={8} tone="first" />
      <Label x={190} y={24} look="note">
        double
      </Label>
      <Box x={276} y={22} width={42} tone="first" solid>
        12P
      </Box>
      <Arrow from={[124, 74]} to={[179, 94]} tone="second" />
      <Label x={140} y={99} look="note">
        add P
      </Label>
      <Box x={184} y={82} width={34} tone="second">
        7P
      </Box>
      <Arrow from={[222, 96]} to={[271, 96]} tone="second" />
      <Label x={246} y={82} look="note">
        double
      </Label>
      <Box x={276} y={82} width={42} tone="second" solid>
        14P
      </Box>
      <Label x={318} y={123} anchor="end" look="heading" tone="second">
        if the bit is 1
      </Label>
    </Figure>
  );
}
