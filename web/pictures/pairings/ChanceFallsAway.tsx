import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { AxisAcross, AxisUp, Dot, Figure, Label, plotOf, Slider, Toned, Wire } from '../kit/index.ts';

/** Of the weight of 32 random bits. */
const VARIANCE = 8;
/** The luckiest wrong guess is taken to score this many standard errors. */
const LUCK = 4;
const MOST_TRACES = 200;

const plot = plotOf({ left: 30, top: 24, width: 274, height: 120, across: [0, MOST_TRACES], up: [0, 1] });

const CHANCE = upTo(MOST_TRACES - LUCK ** 2 + 1)
  .map((index) => LUCK ** 2 + index)
  .map((traces) => plot.at(traces, LUCK / Math.sqrt(traces)));

export default function ChanceFallsAway(): ReactNode {
  const [noise, setNoise] = useState(4);
  const correlation = Math.sqrt(VARIANCE / (VARIANCE + noise ** 2));
  const traces = Math.round((LUCK / correlation) ** 2);
  return (
    <Figure
      height={186}
      description={`The right guess’s correlation is a level line at ${correlation.toFixed(2)}. The best score by luck falls as traces are added, and crosses that line at ${traces} traces.`}
      caption="A simple model of the attack, so your run will give other numbers."
      controls={<Slider label="Noise" value={noise} least={1} most={8} onChange={setNoise} />}
      says={
        <>
          At noise {noise}, the <Toned tone="good">right guess</Toned> scores {correlation.toFixed(2)}.{' '}
          <Toned tone="second">Luck</Toned> falls below that after about {traces} traces.
        </>
      }
    >
      <AxisUp plot={plot} name="correlation" ticks={[0, 0.5, 1]} />
      <AxisAcross plot={plot} name="traces" ticks={[0, 50, 100, 150, 200]} />
      <Wire points={CHANCE} tone="second" thickness={2} dashed />
      <Wire
        points={[plot.at(0, correlation), plot.at(MOST_TRACES, correlation)]}
        tone="good"
        thickness={2.5}
      />
      <Wire points={[plot.at(traces, correlation), plot.at(traces, 0)]} tone="faint" />
      <Dot at={plot.at(traces, correlation)} tone="good" />
      <Label x={plot.right} y={plot.y(correlation) - 11} anchor="end" tone="good" halo>
        right guess
      </Label>
      <Label x={plot.right} y={plot.y(0.15)} anchor="end" tone="second" halo>
        luckiest wrong guess
      </Label>
    </Figure>
  );
}
