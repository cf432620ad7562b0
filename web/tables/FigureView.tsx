import { memo, type ReactNode, useId } from 'react';
import type { Chart, FilledFigure, Table } from '../../lab/evaluation/costs/paper.ts';
import { describeLine, formatCell } from '../../lab/running/tables/wording.ts';
import type { Series } from '../ui/chart-config.ts';
import { downloadCsv } from '../ui/download.ts';
import { Plot } from '../ui/Plot.tsx';
import { Figures } from './Figures.tsx';

function rowsOf({ columns, rows }: Table): (string | number)[][] {
  const titles = columns.map(
    ({ group, title, unit }) =>
      `${group ? `${group}: ` : ''}${title}${unit === 'overhead' || unit === 'share' ? ' (%)' : ''}`,
  );
  const lines = rows.map((row) => {
    const cells = columns.map((column) => {
      const value = row.values[column.key];
      return typeof value === 'number' ? value : formatCell(row, column);
    });
    return [row.group ?? '', row.label, ...cells, row.note ?? ''];
  });
  return [['Group', 'Row', ...titles, 'Note'], ...lines];
}

function Lines({ title, axes, lines }: Chart & { title: string }): ReactNode {
  const series = lines.map(({ name, family, cited, points }): Series => {
    const marks = cited ? (['dashed', 'dotted'] as const) : (['beads', 'studs'] as const);
    return {
      name,
      colour: `series-${family + 1}`,
      mark: marks[family] ?? marks[0],
      x: points.map(({ x }) => x),
      y: points.map(({ y }) => y),
    };
  });
  const most = Math.max(...lines.flatMap(({ points }) => points.map(({ x }) => x)));
  return (
    <Plot
      {...{ title, series }}
      size="tall"
      x={{
        title: axes.x,
        min: 0,
        max: most,
        tight: true,
        ticks: [0, 1, 2, 3, 4].map((quarter) => Math.floor((quarter * most) / 4)),
      }}
      y={{ title: axes.y, min: 0 }}
      summary={lines.map(describeLine).join(' ')}
    />
  );
}

/** A figure never changes once it is filled, so later progress does not draw it again. */
export const FigureView = memo(function FigureView({ figure }: { figure: FilledFigure }): ReactNode {
  const { name, title, caption } = figure;
  const headingId = useId();
  return (
    <section className="card stack exhibit" aria-labelledby={headingId}>
      <div className="exhibit-head">
        <h3 id={headingId}>{title}</h3>
        {'rows' in figure && (
          <button
            className="quiet"
            aria-label={`Save “${title}” as CSV`}
            onClick={() => void downloadCsv(`${name}.csv`, rowsOf(figure))}
          >
            CSV
          </button>
        )}
      </div>
      <p className="muted">{caption}</p>
      {'rows' in figure ? <Figures {...figure} /> : <Lines {...figure} />}
    </section>
  );
});
