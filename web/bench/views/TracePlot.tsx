import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { parseWindow, WHOLE_CALL } from '../../../emulator/tracing/window.ts';
import type { Frame } from '../../../lab/running/analyses.ts';
import { positionsOf } from '../../../lab/statistics/thinning.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Plot } from '../../ui/Plot.tsx';
import { powerTitle, sampleAxis, type ViewProps } from './props.ts';

function describeWindow(text: string | null): string {
  const window = text === null ? WHOLE_CALL : parseWindow(text);
  if ('function' in window) return window.function;
  if (window.from === 0) return window.to === Infinity ? 'the whole call' : 'the call’s start';
  return `the call, from cycle ${formatCount(window.from)}`;
}

export function TracePlot({ side, sides, frame }: ViewProps<Frame | undefined>): ReactNode {
  const step = frame && 'latest' in frame ? frame : undefined;
  const samples = step?.latest.samples ?? side.firstTrace;
  const count = step?.latest.samples.length ?? side.sampleCount ?? 0;
  const { min, max } = extentOf(...sides.map(({ firstTrace }) => firstTrace));
  const axis = sampleAxis(sides);
  const spell = (bytes: Uint8Array): string =>
    side.experiment?.device.alphabet ? String.fromCharCode(...bytes) : toHex(bytes);
  const input = step?.latest.input.length ? ` Input ${spell(step.latest.input)}.` : '';
  return (
    <Plot
      title={`Trace ${formatCount(step?.traces ?? 1)}`}
      size="short"
      x={{ ...axis, max: Math.max(axis.max ?? 0, count - 1) }}
      y={{ title: powerTitle(side), min: min * 1.2, max: max * 1.2 }}
      series={[
        {
          name: 'power',
          colour: 'series-1',
          mark: 'line',
          y: samples ?? [],
          x: positionsOf(samples ?? [], count),
        },
      ]}
      summary={
        samples
          ? `${formatCount(count)} samples${side.experiment ? ` of ${describeWindow(side.experiment.window)}` : ''}.${input}`
          : 'Waiting for the first trace…'
      }
    />
  );
}
