import { type ReactNode, useCallback, useState } from 'react';
import { columnOf, itemAt, upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import { clamp } from '../../../common/numbers.ts';
import type { Job } from '../../../lab/workers/job.ts';
import { attackFirstByte, type FirstByte, meanTraceOf, pilesOf } from '../../../lessons/worked/measured.ts';
import { Measuring, useMeasured } from '../kit/capture.tsx';
import {
  AxisAcross,
  AxisUp,
  Bar,
  Choice,
  decimal,
  Dot,
  Figure,
  Group,
  hex,
  Label,
  type Plot,
  plotOf,
  Slider,
  type Tone,
  TraceLine,
  useFrame,
  useSetup,
  Wire,
  Within,
} from '../kit/index.ts';

const HEIGHT = 316;
const COUNTS = [25, 35, 50, 70, 100, 150, 200, 300, 500, 700, 1000];
const LEAST = 4;
const MOST = 19;
const BIN = 0.5;

const pileAt = (top: number): Plot =>
  plotOf({ left: 8, top, width: 304, height: 56, across: [LEAST, MOST], up: [0, 1] });
const PILES = [
  { name: 'bit is 0', tone: 'first', plot: pileAt(22) },
  { name: 'bit is 1', tone: 'second', plot: pileAt(86) },
] as const;
const below = plotOf({ left: 30, top: 214, width: 282, height: 60, across: [0, 39], up: [-1, 1.6] });

function Pile({
  plot,
  tone,
  values,
  tallest,
}: {
  plot: Plot;
  tone: Tone;
  values: number[];
  tallest: number;
}): ReactNode {
  return upTo((MOST - LEAST) / BIN).map((bin) => {
    const from = LEAST + bin * BIN;
    const count = values.filter((value) => value >= from && value < from + BIN).length;
    const height = plot.height * Math.min(1, count / tallest);
    return (
      <Bar
        key={bin}
        x={plot.x(from) + 1}
        y={plot.bottom - height}
        width={plot.x(from + BIN) - plot.x(from) - 2}
        height={height}
        tone={tone}
      />
    );
  });
}

/** The guess whose correlation is the middle one of all 256. */
function typicalOf({ correlations }: FirstByte): number {
  const sizes = correlations.map(Math.abs);
  return sizes.indexOf(
    itemAt(
      sizes.toSorted((a, b) => a - b),
      128,
    ),
  );
}

export default function TwoPiles(): ReactNode {
  const seed = useSetup()?.seed ?? 1;
  const [isRight, setRight] = useState(true);
  const [chosen, setChosen] = useState<number>();
  const frame = useFrame();
  const { value: attack, error } = useMeasured(
    useCallback((job: Job) => attackFirstByte(job, seed, Math.max(...COUNTS)), [seed]),
  );
  if (!attack) return <Measuring height={HEIGHT} error={error} />;

  const { sample } = attack;
  // Until the slider is touched, the piles grow with the student's run.
  const taken = frame?.view === 'guesses' ? frame.traces : Infinity;
  const place =
    chosen ??
    Math.max(
      0,
      COUNTS.findLastIndex((each) => each <= taken),
    );
  const count = itemAt(COUNTS, place);
  const guess = isRight ? attack.best : typicalOf(attack);
  const piles = pilesOf(attack, guess, count);
  const means = piles.map(meanTraceOf);
  const difference = itemAt(means, 1).map((mean, index) => mean - itemAt(itemAt(means, 0), index));
  const gap = itemAt(difference, sample);
  return (
    <Figure
      kind="measured"
      height={HEIGHT}
      description="Two histograms of one sample, for the traces whose predicted bit is 0 and for those where it is 1. With the right guess, the second lies one unit further right, and the difference of the means has a peak. With a wrong guess they lie alike."
      caption="Traces of AES, sorted by the lowest bit of the S-box output that a guess predicts. The upright lines are the piles’ means."
      controls={
        <>
          <Choice
            label="Guess"
            value={isRight}
            options={[
              [false, 'A wrong one'],
              [true, 'The right one'],
            ]}
            onChange={setRight}
          />
          <Slider
            label="Traces"
            value={place}
            most={COUNTS.length - 1}
            shown={formatCount(count)}
            onChange={setChosen}
          />
        </>
      }
      says={
        <>
          Guess {hex(guess)} puts the means <strong>{decimal(Math.abs(gap), 2)} apart</strong>.{' '}
          {count < 200 && 'With so few traces, chance alone makes gaps too.'}
          {count >= 200 &&
            (isRight
              ? 'One pile really had a 1 where the other had a 0, and a bit is worth 1.'
              : 'It sorts the traces almost at random, so the piles are alike.')}
        </>
      }
    >
      <Label x={1} y={8} anchor="start" look="note">
        how many traces
      </Label>
      {PILES.map(({ name, tone, plot }, bit) => {
        const mean = plot.x(itemAt(itemAt(means, bit), sample));
        return (
          <g key={name}>
            <Group dimmed>
              <Pile
                plot={plot}
                tone={tone}
                values={columnOf(itemAt(piles, bit), sample)}
                tallest={3 + count / 12}
              />
            </Group>
            <Wire
              points={[
                [plot.left, plot.bottom],
                [plot.right, plot.bottom],
              ]}
              thickness={1}
            />
            <Wire
              points={[
                [mean, 14],
                [mean, PILES[1].plot.bottom],
              ]}
              tone={tone}
              dashed={bit === 0}
              thickness={2}
            />
            <Dot at={[mean, 12]} tone={tone} shape={bit ? 'diamond' : 'circle'} radius={3.5} />
            <Label x={plot.left} y={plot.top + 20} anchor="start" look="heading" tone={tone} halo>
              {name}
            </Label>
          </g>
        );
      })}
      <AxisAcross
        plot={PILES[1].plot}
        name={`power at cycle ${sample} (leaked bits)`}
        ticks={[6, 8, 10, 12, 14, 16, 18]}
      />
      <AxisUp plot={below} name="the gap between the means, at each cycle" ticks={[0, 1]} />
      <AxisAcross plot={below} name="time (cycles)" ticks={[0, 10, 20, 30]} />
      <Within plot={below}>
        <TraceLine plot={below} values={difference} tone="good" />
      </Within>
      <Dot at={below.at(sample, clamp(gap, -1, 1.6))} tone="good" radius={3.5} />
    </Figure>
  );
}
