import type { ReactNode } from 'react';
import { AxisAcross, Figure, Label, Path, plotOf } from '../kit/index.ts';
import { Bell } from './bell.tsx';

const SAMPLES = [
  { left: 2, name: 'No leak: same means', gap: 0 },
  { left: 170, name: 'A leak: means differ', gap: 1.6 },
];

export default function FixedAgainstRandom(): ReactNode {
  return (
    <Figure
      height={136}
      description="Two pairs of bell curves, for traces with a fixed input and with random inputs. At a sample with no leak, the two lie on each other. At a sample that leaks, one is shifted."
      caption="How the power is spread at two samples, in the two groups of traces."
    >
      {SAMPLES.map(({ left, name, gap }) => {
        const plot = plotOf({ left, top: 44, width: 148, height: 68, across: [-4, 4], up: [0, 1.05] });
        return (
          <g key={name}>
            <Label x={plot.x(0)} y={10} look="heading">
              {name}
            </Label>
            <Bell plot={plot} mean={-gap / 2} deviation={1} tone="first" />
            <Bell plot={plot} mean={gap / 2} deviation={1} tone="second" dashed />
            <Path
              d={`M${plot.x(-gap / 2)} 47V${plot.bottom}M${plot.x(gap / 2)} 47V${plot.bottom}`}
              thickness={1}
            />
            <Label x={plot.x(0) - 10} y={35} anchor="end" tone="first">
              random
            </Label>
            <Label x={plot.x(0) + 10} y={35} anchor="start" tone="second">
              fixed
            </Label>
            <AxisAcross plot={plot} name="power" />
          </g>
        );
      })}
    </Figure>
  );
}
