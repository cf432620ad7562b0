import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import type { GlitchRow, LockReply } from '../../../lab/systems/pin/steps.ts';
import type { Series } from '../../ui/chart-config.ts';
import { Plot } from '../../ui/Plot.tsx';
import { Outcome } from './Outcome.tsx';
import { type FrameOf, peersOf, type ViewProps } from './props.ts';

const MARKS: (Pick<Series, 'colour' | 'mark'> & { name: LockReply })[] = [
  { name: 'refused', colour: 'series-faint', mark: 'dots' },
  { name: 'crashed', colour: 'series-2', mark: 'crosses' },
  { name: 'garbled', colour: 'series-4', mark: 'hollows' },
  { name: 'opened', colour: 'series-3', mark: 'diamond' },
];

function seriesOf(rows: GlitchRow[]): Series[] {
  return MARKS.map((style) => {
    const points = rows.flatMap(({ replies }, digit) =>
      replies.flatMap((reply, cycle) => (reply === style.name ? { cycle, digit } : [])),
    );
    return { ...style, x: points.map(({ cycle }) => cycle), y: points.map(({ digit }) => digit) };
  });
}

/** The search for a glitch that opens a lock: a row of tries for each wrong PIN. */
export function GlitchView(props: ViewProps<FrameOf<'glitch'>>): ReactNode {
  const { frame, revealed } = props;
  const series = seriesOf(frame.rows);
  const longest = Math.max(...peersOf(props).flatMap(({ rows }) => rows.map(({ cycles }) => cycles)));
  return (
    <>
      <Plot
        title={`What the lock answered to each ${frame.effect}`}
        x={{ title: 'glitched at (modelled cycles into the call)', min: 0, max: longest - 1, tight: true }}
        y={{ title: 'first digit typed', min: -0.5, max: 9.5, tight: true, ticks: upTo(10) }}
        size="tall"
        series={series}
        summary={`${series.map(({ name, y }) => `${formatCount(y.length)} ${name}`).join(', ')}.`}
      />
      <Outcome step={frame} isOver={Boolean(frame.ending)} />
      {revealed && (
        <p className="muted">
          The PIN is <code>{String.fromCharCode(...frame.truth.key)}</code>.
        </p>
      )}
    </>
  );
}
