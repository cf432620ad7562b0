import { type ReactNode, useState } from 'react';
import { MODELS } from '../../../emulator/tracing/models.ts';
import { AxisAcross, decimal, Dot, Figure, Label, Path, plotOf, Slider } from '../kit/index.ts';
import { Bell, heightOfBell } from './bell.tsx';

const BASE = MODELS.weight.bases.load;
const TEMPLATES = [
  { ones: 2, tone: 'first' },
  { ones: 4, tone: 'good' },
  { ones: 6, tone: 'fourth' },
] as const;

const plot = plotOf({ left: 6, top: 46, width: 308, height: 96, across: [6, 16], up: [0, 1.05] });

export default function TemplateBells(): ReactNode {
  const [sample, setSample] = useState(12.5);
  const fitOf = (ones: number): number => heightOfBell(sample - BASE - ones);
  const fits = TEMPLATES.map(({ ones }) => `${decimal(fitOf(ones), 2)} for ${ones} ones`);
  return (
    <Figure
      kind="worked"
      height={184}
      description="Three bell curves show which power is likely for a byte with 2, 4 or 6 ones. A line marks the measured sample. The curve that is highest at that line fits best."
      caption="Three of the nine templates, for one sample with noise 1. A guess that predicts a high curve, trace after trace, wins."
      controls={
        <Slider
          label="Measured"
          value={sample}
          least={8}
          most={14}
          step={0.5}
          shown={decimal(sample, 1)}
          onChange={setSample}
        />
      }
      says={`At ${decimal(sample, 1)}, the heights are ${fits.join(', ')}. Higher means more likely.`}
    >
      <Label x={plot.x(sample)} y={9} look="heading" tone="second">
        the target’s sample
      </Label>
      <Path d={`M${plot.x(sample)} 19v7m0 22V${plot.bottom}`} tone="second" dashed />
      {TEMPLATES.map(({ ones, tone }) => (
        <g key={ones}>
          <Bell plot={plot} mean={BASE + ones} deviation={1} tone={tone} />
          <Label x={plot.x(BASE + ones)} y={37} tone={tone} halo>
            {ones} ones
          </Label>
          <Dot at={plot.at(sample, fitOf(ones))} tone={tone} radius={4} />
        </g>
      ))}
      <AxisAcross plot={plot} name="power (leaked bits)" ticks={[7, 9, 11, 13, 15]} />
    </Figure>
  );
}
