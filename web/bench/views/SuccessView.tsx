import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { SuccessCurve } from '../../../lab/running/success-rates.ts';
import type { Mark, Series } from '../../ui/chart-config.ts';
import { Plot } from '../../ui/Plot.tsx';
import { Verdict } from './Outcome.tsx';
import { type FrameOf, traceCountAxis, type ViewProps } from './props.ts';

const MARKS: Mark[] = ['thick', 'dashed', 'dotted', 'line'];
const RATE = { title: 'success rate (%)', min: 0, max: 100, tight: true };
const percent = (rate = 0): number => 100 * rate;

/** The step at which the least noise is furthest ahead of the most. */
function mostTelling(curves: SuccessCurve[]): number {
  const leads = curves[0]?.byteRate.map((rate, step) => rate - (curves.at(-1)?.byteRate[step] ?? 0)) ?? [];
  return leads.lastIndexOf(Math.max(...leads));
}

export function SuccessView({ frame: { curves }, side }: ViewProps<FrameOf<'success'>>): ReactNode {
  const budget = formatCount(side.traceCount);
  const { parts = 'bytes', traces: counts = [] } = curves[0] ?? {};
  const isOneTrace = counts.length === 1;
  const style = (index: number): Pick<Series, 'colour' | 'mark'> => ({
    colour: `series-${1 + (index % 4)}`,
    mark: MARKS[index % 4] ?? 'line',
  });
  const byTraces = curves.flatMap(({ noise, traces, byteRate, keyRate }, index): Series[] =>
    curves.length > 1
      ? [{ name: `noise ${noise}`, ...style(index), x: traces, y: byteRate.map(percent) }]
      : [
          { name: `key ${parts}`, ...style(0), x: traces, y: byteRate.map(percent) },
          { name: 'whole keys', ...style(1), x: traces, y: keyRate.map(percent) },
        ],
  );
  const telling = mostTelling(curves);
  const x = curves.map(({ noise }) => noise);
  const needs = curves.map(
    ({ noise, tracesNeeded }) =>
      `${tracesNeeded === null ? `more than ${budget}` : formatCount(tracesNeeded)} traces at noise ${noise}`,
  );
  const wins = curves
    .filter(({ runs }) => runs > 0)
    .map(({ noise, runs, keyRate: [rate = 0] }) => `${Math.round(rate * runs)} of ${runs} at noise ${noise}`);

  return (
    <>
      <Verdict>
        {isOneTrace ? 'Whole keys from one trace:' : `To get 90% of the key ${parts} right takes`}{' '}
        <strong>{(isOneTrace ? wins : needs).join(', ')}</strong>.
      </Verdict>
      <div className={isOneTrace ? undefined : 'plots'}>
        {!isOneTrace && (
          <Plot
            title="Success against traces"
            size="tall"
            x={traceCountAxis(side)}
            y={RATE}
            series={byTraces}
            summary="The share that the attack gets right, over fresh keys."
          />
        )}
        {curves.length > 1 && (
          <Plot
            title="Success against noise"
            size="tall"
            x={{ title: 'noise (leaked bits)', ticks: x, min: x[0], max: x.at(-1), tight: true }}
            y={RATE}
            series={[
              {
                name: `key ${parts}`,
                ...style(0),
                x,
                y: curves.map(({ byteRate }) => percent(byteRate[telling])),
              },
              {
                name: 'whole keys',
                ...style(1),
                x,
                y: curves.map(({ keyRate }) => percent(keyRate[telling])),
              },
            ]}
            summary={`With ${isOneTrace ? 'one trace' : `${formatCount(counts[telling] ?? 0)} traces, where noise matters most`}: ${curves.map(({ noise, byteRate }) => `${percent(byteRate[telling]).toFixed(0)}% of ${parts} at noise ${noise}`).join(', ')}.`}
          />
        )}
      </div>
    </>
  );
}
