import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { Arrow, AxisAcross, AxisUp, Box, Dot, Figure, Label, plotOf, TraceLine } from '../kit/index.ts';

const POWER = [4, 7, 4, 5, 10, 4, 5, 7, 4, 5, 7, 4, 12, 5, 4, 7, 4];
const plot = plotOf({ left: 8, top: 132, width: 304, height: 56, across: [0, 16], up: [2, 12] });
const SHARES = [
  { name: 'm = 5C', note: 'the mask', cycle: 4, tone: 'good' },
  { name: 'x ^ m = AB', note: 'the masked value', cycle: 12, tone: 'first' },
] as const;

export default function TwoShares(): ReactNode {
  return (
    <Figure
      height={212}
      description="The secret F7 is split into the mask 5C and the masked value AB. Each of the two leaks at its own moment of the same trace."
      caption="The chip never holds x. But both of its shares are in the same trace."
    >
      <Label x={160} y={10} look="heading" tone="second">
        the secret x = F7
      </Label>
      {SHARES.map(({ name, note, cycle, tone }) => {
        const [x, y] = plot.at(cycle, itemAt(POWER, cycle));
        return (
          <g key={name}>
            <Arrow from={[160 + (x - 160) / 4, 22]} to={[x, 46]} />
            <Box x={x - 62} y={52} width={124} tone={tone} look="code" note={note}>
              {name}
            </Box>
            <Arrow from={[x, 100]} to={[x, y - 10]} tone={tone} dashed />
            <Dot at={[x, y]} tone={tone} />
          </g>
        );
      })}
      <TraceLine plot={plot} values={POWER} tone="plain" />
      <AxisUp plot={plot} name="power" />
      <AxisAcross plot={plot} name="time" />
    </Figure>
  );
}
