import type { ReactNode } from 'react';
import { Arrow, Box, Chip, Figure, Label, Sign } from '../kit/index.ts';

export default function LockAndClock(): ReactNode {
  return (
    <Figure
      height={138}
      description="A PIN is typed into a lock. Two things come out: the answer “Wrong”, and the time that the lock took to give it."
      caption="The designer meant the lock to have one output. It has two."
    >
      <Label x={43} y={42} look="note">
        your try
      </Label>
      <Box x={1} y={54} width={84} look="code" tone="first">
        12345678
      </Box>
      <Arrow from={[89, 68]} to={[109, 68]} tone="first" />
      <Chip x={118} y={36} width={82} height={64} note="secret PIN">
        Lock
      </Chip>
      <Arrow from={[210, 56]} to={[238, 38]} />
      <Sign at={[274, 12]} name="locked" />
      <Label x={274} y={32} look="heading">
        “Wrong”
      </Label>
      <Label x={274} y={50} look="note">
        the answer
      </Label>
      <Arrow from={[210, 80]} to={[238, 98]} tone="second" dashed />
      <Sign at={[274, 86]} name="clock" tone="second" />
      <Label x={274} y={108} look="heading" tone="second">
        The time
      </Label>
      <Label x={274} y={126} look="note">
        a side channel
      </Label>
    </Figure>
  );
}
