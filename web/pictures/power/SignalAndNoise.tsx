import type { ReactNode } from 'react';
import { Arrow, AxisAcross, Brace, Figure, Label, plotOf } from '../kit/index.ts';
import { Bell } from './bell.tsx';

const plot = plotOf({ left: 4, top: 52, width: 312, height: 76, across: [5, 17], up: [0, 1.05] });
const PILES = [
  { mean: 8, tone: 'first' },
  { mean: 11, tone: 'good' },
  { mean: 14, tone: 'fourth' },
] as const;

export default function SignalAndNoise(): ReactNode {
  const halfway = plot.y(0.55);
  return (
    <Figure
      height={152}
      description="Three bell curves side by side, one for each pile of traces. The spread of their centres is the signal. The width of one curve is the noise."
      caption="Three of the piles, at a sample that leaks."
    >
      <Label x={160} y={9} look="heading">
        signal: how far apart the means are
      </Label>
      <Brace from={[plot.x(8), 29]} to={[plot.x(14), 29]} />
      {PILES.map(({ mean, tone }, index) => (
        <g key={mean}>
          <Bell plot={plot} mean={mean} deviation={1} tone={tone} />
          <Label x={plot.x(mean)} y={42} look="note" tone={tone}>
            pile {index + 1}
          </Label>
        </g>
      ))}
      <Arrow from={[160, halfway]} to={[plot.x(10), halfway]} />
      <Arrow from={[160, halfway]} to={[plot.x(12), halfway]} />
      <Label x={160} y={halfway + 13} look="heading">
        noise
      </Label>
      <AxisAcross plot={plot} name="power" />
    </Figure>
  );
}
