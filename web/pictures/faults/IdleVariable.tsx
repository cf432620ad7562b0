import type { ReactNode } from 'react';
import { AxisAcross, Box, Figure, Label, plotOf, Sign, Wire } from '../kit/index.ts';

/** The rows are those of the projective table in wasm/crypto/ecc/p256/schedule.c. */
const ROWS = 29;
const FAULT_ROW = 6;
const BLOCKS = [
  { name: 'doubling', lastRead: 8, outcome: 'Y is read again: harm', tone: 'second' },
  { name: 'addition', lastRead: 3, outcome: 'Y is idle: no harm', tone: 'first' },
] as const;

const plot = plotOf({ left: 62, top: 26, width: 248, height: 84, across: [0, ROWS], up: [0, 1] });

export default function IdleVariable(): ReactNode {
  return (
    <Figure
      height={152}
      description="A block has 29 rows. A doubling last reads Y in row 8, and an addition in row 3. A fault in row 6 harms the doubling, but not the addition."
      caption="Each filled bar lasts until the block has read Y for the last time. After row 29, both blocks overwrite Y."
    >
      {BLOCKS.map(({ name, lastRead, outcome, tone }, row) => {
        const y = plot.top + 8 + row * 38;
        return (
          <g key={name}>
            <Label x={0} y={y + 14} anchor="start" look="note">
              {name}
            </Label>
            <Box x={plot.left} y={y} width={plot.width} tone="faint" />
            <Box x={plot.left} y={y} width={plot.x(lastRead) - plot.left} tone="first" solid />
            <Label x={plot.right - 8} y={y + 14} anchor="end" tone={tone}>
              {outcome}
            </Label>
          </g>
        );
      })}
      <Sign at={[plot.x(FAULT_ROW), 12]} name="fault" tone="second" />
      <Label x={plot.x(FAULT_ROW) + 13} y={12} anchor="start" look="heading" tone="second">
        a bit of Y flips
      </Label>
      <Wire points={[plot.at(FAULT_ROW, 1), plot.at(FAULT_ROW, 0)]} tone="second" thickness={2.5} />
      <AxisAcross plot={plot} name="row of the block" ticks={[3, FAULT_ROW, 8, ROWS]} />
    </Figure>
  );
}
