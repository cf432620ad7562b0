import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Evidence } from '../../../lab/core/steps.ts';
import type { Series } from '../../ui/chart-config.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Plot } from '../../ui/Plot.tsx';
import { Method } from './Method.tsx';
import { Outcome } from './Outcome.tsx';
import { type FrameOf, peersOf, type ViewProps } from './props.ts';
import './scalar.css';

const CLASS_MARKS = ['dots', 'crosses', 'hollows', 'pluses'] as const;

const short = (value: number): string =>
  Math.abs(value) >= 1000 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(3)));

function classesOf({ x, y, classes, classNames }: Evidence): Series[] {
  return classNames.map((name, index) => ({
    name,
    colour: `series-${(index % CLASS_MARKS.length) + 1}`,
    mark: CLASS_MARKS[index % CLASS_MARKS.length] ?? 'dots',
    x: x.filter((_, at) => classes[at] === index),
    y: y.filter((_, at) => classes[at] === index),
  }));
}

function describe({ name, y }: Series, isAlone: boolean): string[] {
  const values = Float64Array.from(y).sort();
  const least = short(values[0] ?? 0);
  const greatest = short(values.at(-1) ?? 0);
  const span = least === greatest ? `at ${least}` : `from ${least} to ${greatest}`;
  const marks = `${countOf(values.length, 'mark')}, ${span}.`;
  return values.length > 0 ? [isAlone ? marks : `“${name}” has ${marks}`] : [];
}

/** `peers` are the plots with which it shares its vertical axis. */
function EvidencePlot({ evidence, peers }: { evidence: Evidence; peers: Evidence[] }): ReactNode {
  const { title, xName, yName, x, threshold } = evidence;
  const classes = classesOf(evidence);
  const ordered = x.toSorted();
  const [min, max] = evidence.xRange ?? [];
  const level: Series = {
    name: 'threshold',
    colour: 'series-faint',
    mark: 'dashed',
    x: [min ?? ordered[0] ?? 0, max ?? ordered.at(-1) ?? 0],
    y: threshold === null || x.length === 0 ? [] : [threshold, threshold],
  };
  const summary =
    classes.flatMap((each) => describe(each, classes.length === 1)).join(' ') || 'There is nothing to plot.';
  return (
    <Plot
      title={title}
      x={{ title: xName, min, max }}
      y={{ title: yName, ...extentOf(...peers.map(({ y }) => y)) }}
      series={[...classes, level]}
      summary={threshold === null ? summary : `${summary} The threshold is ${short(threshold)}.`}
    />
  );
}

/** Where an attack stands, what it measured, and how it reasons. */
export function Working(props: ViewProps<FrameOf<'scalar' | 'point'>>): ReactNode {
  const { frame } = props;
  const shown = peersOf(props).flatMap(({ evidence }) => evidence);
  return (
    <>
      <Outcome step={frame} isOver={frame.confirmed || frame.success || frame.progress >= 1} />
      <div className="plots evidence">
        {frame.evidence.map((evidence, index) => (
          <EvidencePlot
            key={index}
            evidence={evidence}
            peers={shown.filter(({ yName }) => yName === evidence.yName)}
          />
        ))}
      </div>
      <Method guessed={frame.guessed} predicted={frame.predicted} />
    </>
  );
}
