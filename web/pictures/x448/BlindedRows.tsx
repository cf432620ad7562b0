import type { ReactNode } from 'react';
import { bitsOf, Box, Figure, Label } from '../kit/index.ts';

const KEY = 11;
const ORDER = 25;
const BLINDS = [1, 2, 3, 4];
const STEPS = 7;
const LEFT = 118;
const TOP = 44;
const PITCH = 28;
const COMPARED_STEP = 2;

export default function BlindedRows(): ReactNode {
  const lastTop = TOP + (BLINDS.length - 1) * PITCH;
  return (
    <Figure
      kind="worked"
      height={182}
      description="Four calls use the scalars 36, 61, 86 and 111. At one step, their bits are 0, 1, 1 and 0, so the traces disagree. One trace by itself holds one whole scalar."
      caption={`The key ${KEY}, blinded with n = ${ORDER}. Each row is the bits of one call, and each column is one step of the ladder.`}
    >
      <Label x={LEFT + (COMPARED_STEP + 0.5) * PITCH} y={17} tone="second">
        {'across traces:\nthe bits disagree'}
      </Label>
      <Box x={LEFT + COMPARED_STEP * PITCH + 1} y={TOP - 6} width={PITCH - 2} height={124} tone="second" />
      <Box x={LEFT} y={lastTop} width={STEPS * PITCH} height={PITCH - 2} tone="good" />
      {BLINDS.map((blind, row) => {
        const scalar = KEY + blind * ORDER;
        const y = TOP + row * PITCH + 13;
        return (
          <g key={blind}>
            <Label x={2} y={y} anchor="start" look="note">
              {`${KEY} + ${blind}n = ${scalar}`}
            </Label>
            {bitsOf(scalar, STEPS).map((bit, step) => (
              <Label key={step} x={LEFT + (step + 0.5) * PITCH} y={y} look="code">
                {bit}
              </Label>
            ))}
          </g>
        );
      })}
      <Label x={LEFT + STEPS * PITCH} y={173} anchor="end" tone="good">
        within one trace: one scalar
      </Label>
    </Figure>
  );
}
