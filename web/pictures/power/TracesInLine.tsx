import { type ReactNode, useCallback, useState } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { countOf } from '../../../common/format.ts';
import { indexOfGreatest } from '../../../lab/techniques/vectors.ts';
import type { Job } from '../../../lab/workers/job.ts';
import { meanTraceOf, record, shiftsOf } from '../../../lessons/worked/measured.ts';
import { Measuring, useMeasured } from '../kit/capture.tsx';
import {
  AxisAcross,
  Band,
  decimal,
  Dot,
  Figure,
  Label,
  type Plot,
  plotOf,
  Slider,
  TraceLine,
  useSetup,
  Wire,
} from '../kit/index.ts';

const HEIGHT = 306;
const TRACES = 4;
const USUAL_JITTER = 50;
const MOST_JITTER = 60;

/** The samples that are shown on each side of the landmark. */
const REACH = 66;

const laneAt = (top: number, most: number): Plot =>
  plotOf({ left: 2, top, width: 316, height: 44, across: [0, 2 * REACH], up: [0, most] });

interface Late {
  jitter: number;
  traces: number[][];
  shifts: number[];
  /** The place in the first trace of a tall peak that all have. */
  landmark: number;
}

async function measure(job: Job, seed: number, jitter: number): Promise<Late> {
  const { traces } = await record(job, 'aes/plain', { seed, jitter, traces: TRACES, noise: 0.5 });
  const shifts = shiftsOf(traces, jitter);
  const margin = REACH + MOST_JITTER;
  const length = itemAt(traces, 0).length - 2 * margin - 1;
  const aligned = traces.map((trace, index) => trace.slice(margin + itemAt(shifts, index)).slice(0, length));
  return { jitter, traces, shifts, landmark: margin + indexOfGreatest(meanTraceOf(aligned)) };
}

export default function TracesInLine(): ReactNode {
  const setup = useSetup();
  const seed = setup?.seed ?? 1;
  const asked = setup?.jitter ?? 0;
  const jitter = asked > 0 && asked <= MOST_JITTER ? asked : USUAL_JITTER;
  const [percent, setPercent] = useState(0);
  const { value, error } = useMeasured(useCallback((job: Job) => measure(job, seed, jitter), [seed, jitter]));
  if (!value) return <Measuring height={HEIGHT} error={error} />;

  const slid = value.shifts.map((shift) => Math.round((shift * percent) / 100));
  const left = value.shifts.map((shift, index) => shift - itemAt(slid, index));
  const shown = value.traces.map((trace, index) =>
    trace.slice(value.landmark - REACH + itemAt(slid, index)).slice(0, 2 * REACH + 1),
  );
  const tallest = Math.max(...value.traces.flat());
  const sum = laneAt(220, tallest);
  const spread = Math.max(...left) - Math.min(...left);
  return (
    <Figure
      kind="measured"
      height={HEIGHT}
      description="Four traces of AES, one above another, with the same shape at different times, and their blurred mean. As they slide into line, the same instruction comes to the same place in each, and the mean grows sharp."
      caption={`The trigger is up to ${countOf(value.jitter, 'cycle')} late${value.jitter === asked ? ', as on your bench' : ''}. Each triangle marks the same instruction, found by matching the trace to the first.`}
      controls={
        <Slider
          label="Slide into line"
          value={percent}
          most={100}
          shown={`${percent}%`}
          onChange={setPercent}
        />
      }
      says={
        spread > 0 ? (
          <>
            The same instruction is up to <strong>{countOf(spread, 'cycle')} apart</strong>. One sample mixes
            different instructions, so the mean is a blur.
          </>
        ) : (
          <>
            The traces are <strong>in line</strong>. Each sample shows the same instruction in all of them, so
            the mean is sharp.
          </>
        )
      }
    >
      <Label x={2} y={8} anchor="start" look="note">
        power, in four calls
      </Label>
      <Band x={sum.x(REACH) - 6} y={16} width={12} height={sum.bottom - 16} tone="second" />
      {shown.map((values, index) => {
        const lane = laneAt(16 + index * 46, tallest);
        return (
          <g key={index}>
            <TraceLine plot={lane} values={values} thickness={1.1} />
            <Dot
              at={[lane.x(REACH + itemAt(left, index)), lane.bottom - 2]}
              tone="second"
              shape="triangle"
              radius={3.5}
            />
          </g>
        );
      })}
      <Wire
        points={[
          [2, 208],
          [318, 208],
        ]}
        tone="faint"
        thickness={1}
      />
      <Label x={2} y={220} anchor="start" look="note">
        their mean
      </Label>
      <TraceLine plot={sum} values={meanTraceOf(shown)} tone="good" />
      <AxisAcross
        plot={sum}
        name="time (cycles from the first trace’s peak)"
        ticks={[-50, -25, 0, 25, 50].map((cycles) => [REACH + cycles, decimal(cycles)])}
      />
    </Figure>
  );
}
