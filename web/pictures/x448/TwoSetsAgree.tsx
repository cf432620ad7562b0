import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { Band, Bar, Figure, Label, Path, type Tone } from '../kit/index.ts';

const SAMPLES = 26;
const LEFT = 52;
const PITCH = 10;
const LEAK = 20;
const THRESHOLD = 26;
const SETS = [
  { name: 'set 1', floor: 72, falseAlarm: 4 },
  { name: 'set 2', floor: 140, falseAlarm: 11 },
];

const middleOf = (sample: number): number => LEFT + (sample + 0.5) * PITCH;

function barOf(sample: number, falseAlarm: number): { height: number; tone: Tone } {
  if (sample === LEAK) return { height: 44, tone: 'second' };
  if (sample === falseAlarm) return { height: 33, tone: 'first' };
  return { height: 8, tone: 'plain' };
}

export default function TwoSetsAgree(): ReactNode {
  return (
    <Figure
      height={164}
      description="The size of t at each sample, in two sets of traces. Each set has a false alarm at a different sample. The real leak crosses the threshold at the same sample in both."
      caption="Each bar is |t| at one sample, and the dashed line is the threshold. Only a real leak repeats."
    >
      <Band x={middleOf(LEAK) - 10} y={22} width={20} height={122} tone="second" />
      <Label x={middleOf(LEAK)} y={10} tone="second">
        real leak
      </Label>
      {SETS.map(({ name, floor, falseAlarm }) => (
        <g key={name}>
          <Label x={2} y={floor - 14} anchor="start">
            {name}
          </Label>
          {upTo(SAMPLES).map((sample) => {
            const { height, tone } = barOf(sample, falseAlarm);
            return (
              <Bar
                key={sample}
                x={middleOf(sample) - 3}
                y={floor - height}
                width={6}
                height={height}
                tone={tone}
              />
            );
          })}
          <Path d={`M${LEFT} ${floor - THRESHOLD}h${SAMPLES * PITCH}`} dashed thickness={1} />
          <Label x={middleOf(falseAlarm)} y={floor - 44} look="note" tone="first">
            false alarm
          </Label>
        </g>
      ))}
      <Label x={middleOf(SAMPLES / 2)} y={155} look="note">
        samples, in order of time
      </Label>
    </Figure>
  );
}
