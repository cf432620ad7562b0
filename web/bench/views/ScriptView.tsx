import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { hexOfByte } from '../../../common/hex.ts';
import { UNKNOWN } from '../../../lab/running/scripting/bench.ts';
import type { Chart } from '../../../lab/running/scripting/charts.ts';
import type { MarkedAnswer } from '../../../lab/running/scripting/frame.ts';
import { positionsOf } from '../../../lab/statistics/thinning.ts';
import type { Mark, Series } from '../../ui/chart-config.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Captioned } from '../../ui/labelled.tsx';
import { Plot } from '../../ui/Plot.tsx';
import { Outcome, Verdict } from './Outcome.tsx';
import { type FrameOf, peersOf, type ViewProps } from './props.ts';
import { Bits } from './ScalarBits.tsx';
import './script.css';

const LINES: Mark[] = ['line', 'dashed', 'dotted', 'thick'];
const DOTS: Mark[] = ['dots', 'crosses', 'hollows', 'pluses'];
const FEW_DOTS: Mark[] = ['diamond', 'hollows', 'crosses', 'pluses'];
/** Up to so many values are drawn larger. */
const FEW = 32;
const MOST_PARTS_SHOWN = 1024;

const short = (value: number): string => formatCount(Number(value.toPrecision(3)));

function describeSeries({ name, count, values }: Chart['series'][number], isAlone: boolean): string {
  if (values.length === 0) return 'The list is empty.';
  const least = values.reduce((a, b) => Math.min(a, b));
  const greatest = values.reduce((a, b) => Math.max(a, b));
  const place =
    values.length === count ? ` The greatest is at ${formatCount(values.indexOf(greatest))}.` : '';
  return `${isAlone ? '' : `“${name}” has `}${countOf(count, 'value')}, from ${short(least)} to ${short(greatest)}.${place}`;
}

/** `peers` are the plots with which it shares its vertical axis. */
function ScriptPlot({ chart, peers }: { chart: Chart; peers: Chart[] }): ReactNode {
  const longest = Math.max(...chart.series.map(({ count }) => count));
  const isAlone = chart.series.length === 1;
  const lines = isAlone && longest <= FEW ? ['beads' as const] : LINES;
  const dots = longest <= FEW ? FEW_DOTS : DOTS;
  const marks = chart.dots ? dots : lines;
  const series = chart.series.map(({ name, count, values }, index): Series => ({
    name,
    colour: `series-${index + 1}`,
    mark: marks[index] ?? 'line',
    x: positionsOf(values, count),
    y: values,
  }));
  return (
    <Plot
      title={chart.title}
      x={{ title: chart.x, min: 0, max: Math.max(1, longest - 1), tight: true }}
      y={{ title: chart.y, ...extentOf(...peers.flatMap((peer) => peer.series.map(({ values }) => values))) }}
      series={series}
      summary={chart.series.map((each) => describeSeries(each, isAlone)).join(' ')}
    />
  );
}

interface HandedInProps {
  answer: MarkedAnswer;
  isConfirmed: boolean;
  revealed: boolean;
}

function HandedIn({ answer, isConfirmed, revealed }: HandedInProps): ReactNode {
  const { form, parts, truth, unit, given, right } = answer;
  const isMarked = revealed && truth.length > 0;
  // The first bits of a key are followed by unknown ones, up to a whole byte.
  const padded = unit === 'bit' ? Math.min(truth.length, 8 * Math.ceil(parts.length / 8)) : truth.length;
  const places = upTo(Math.min(MOST_PARTS_SHOWN, Math.max(parts.length, padded)));
  const isGiven = (place: number): boolean => (parts[place] ?? UNKNOWN) !== UNKNOWN;
  const what = `The ${form === 'last round key' ? form : 'key'} that was handed in`;
  const label = isMarked ? `${what}: ${formatCount(right)} of ${countOf(given, unit)} right` : what;

  if (unit === 'bit') {
    const stateOf = (place: number): string =>
      !isGiven(place) ? 'unknown' : !isMarked ? 'read' : parts[place] === truth[place] ? 'right' : 'wrong';
    return (
      <Captioned label={label}>
        <Bits
          bits={places.map((place) => parts[place] ?? UNKNOWN).reverse()}
          states={places.map(stateOf).reverse()}
          summary={countOf(given, unit)}
        />
      </Captioned>
    );
  }
  const spell = (value?: number): string =>
    unit === 'digit' ? String.fromCharCode(value ?? 0) : hexOfByte(value);
  return (
    <Captioned label={label}>
      <div className="key" data-count={places.length}>
        {places.map((place) => (
          <span key={place} data-locked={isConfirmed}>
            {isGiven(place) ? spell(parts[place]) : '?'}
            {isMarked && place < truth.length && (
              <small data-right={parts[place] === truth[place]}>
                {parts[place] === truth[place] ? '✓' : spell(truth[place])}
              </small>
            )}
          </span>
        ))}
      </div>
    </Captioned>
  );
}

/** All that a script chose to show is drawn as text or as numbers, and apart from the bench's own verdict. */
export function ScriptView(props: ViewProps<FrameOf<'script'>>): ReactNode {
  const { frame, revealed } = props;
  const { problem, explanation, answer, printed, charts, isOver } = frame;
  const shown = peersOf(props).map((peer) => peer.charts);
  return (
    <>
      {problem ? (
        <Verdict tone="warn">
          <strong>The script stopped.</strong> {explanation}
        </Verdict>
      ) : (
        <Outcome
          step={frame}
          isOver={isOver && answer !== undefined && answer.given >= answer.truth.length}
        />
      )}
      {answer && <HandedIn answer={answer} isConfirmed={frame.confirmed} revealed={revealed} />}
      {printed.length > 0 && (
        <Captioned label="What the script printed">
          <pre className="printed" tabIndex={0}>
            {printed.join('\n')}
          </pre>
        </Captioned>
      )}
      <div className="script-plots">
        {charts.map((chart, index) => (
          <ScriptPlot
            key={index}
            chart={chart}
            peers={shown.flatMap((each) => (each[index]?.y === chart.y ? each[index] : []))}
          />
        ))}
      </div>
    </>
  );
}
