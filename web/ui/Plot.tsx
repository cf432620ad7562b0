import { Chart } from 'chart.js';
import { type ReactNode, type RefObject, useCallback, useEffect, useId, useRef } from 'react';
import { datasetsOf, optionsOf, type PlotData } from './chart-config.ts';
import type { Point } from './decimate.ts';
import { downloadCsv, downloadPng } from './download.ts';
import { Problem } from './fields.tsx';
import { tokenColour, useTheme } from './theme.ts';
import { useLoaded } from './useLoaded.ts';
import './plot.css';

interface Props extends PlotData {
  title: string;
  /** What the chart shows, in words. */
  summary: ReactNode;
  size?: 'short' | 'tall';
}

function rowsOf({ x, y, series }: PlotData): (string | number)[][] {
  const rows = series.flatMap((each) =>
    Array.from(each.y, (value, index) => [each.name, each.x?.[index] ?? index, value]),
  );
  return [['series', x.title, y.title], ...rows];
}

interface SaveProps {
  title: string;
  canvas: RefObject<HTMLCanvasElement | null>;
  /** Of the CSV. Without them, there is nothing to save yet. */
  rows?: () => (string | number)[][];
}

export function SaveButtons({ title, canvas, rows }: SaveProps): ReactNode {
  const theme = useTheme();
  const fileName = title.toLowerCase().replace(/\W+/g, '-');
  const savers = {
    PNG: () =>
      canvas.current && downloadPng(`${fileName}.png`, canvas.current, tokenColour('surface', theme)),
    CSV: () => rows && void downloadCsv(`${fileName}.csv`, rows()),
  };
  return Object.entries(savers).map(([format, save]) => (
    <button
      key={format}
      className="quiet"
      aria-label={`Save “${title}” as ${format}`}
      disabled={!rows}
      onClick={save}
    >
      {format}
    </button>
  ));
}

export function Plot(props: Props): ReactNode {
  const { title, summary, series, band, labels, size } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'line', Point[]>>(null);
  const theme = useTheme();
  const summaryId = useId();

  const isAnnotated = Boolean(band ?? labels);
  const plugins = useLoaded(
    useCallback(async () => !isAnnotated || import('./annotations.ts'), [isAnnotated]),
  );

  useEffect(() => () => chart.current?.destroy(), []);

  // Each chart is made and drawn in a task of its own, so that a page full of them never holds up the keyboard.
  useEffect(() => {
    if (!plugins.value) return;
    const timer = setTimeout(() => {
      const drawing = { data: { datasets: datasetsOf(props, theme) }, options: optionsOf(props, theme) };
      if (chart.current) Object.assign(chart.current, drawing).update();
      else if (canvas.current) chart.current = new Chart(canvas.current, { type: 'line', ...drawing });
    });
    return () => clearTimeout(timer);
  }, [props, theme, plugins.value]);

  const legend = [
    ...series.filter(({ y }) => y.length > 0),
    ...(band ? [{ name: band.name, mark: 'band', colour: 'series-faint' }] : []),
  ];
  return (
    <figure className="plot">
      <div className="plot-head">
        <span className="plot-title">{title}</span>
        <SaveButtons title={title} canvas={canvas} rows={() => rowsOf(props)} />
      </div>
      <div className="plot-area" data-size={size}>
        <canvas ref={canvas} role="img" aria-label={title} aria-describedby={summaryId} />
      </div>
      <Problem error={plugins.error} />
      {legend.length > 1 && (
        <ul className="plot-legend">
          {legend.map(({ name, mark, colour }, index) => (
            <li key={index}>
              <span data-mark={mark} style={{ color: `var(--${colour})` }} />
              {name}
            </li>
          ))}
        </ul>
      )}
      <figcaption id={summaryId}>{summary}</figcaption>
    </figure>
  );
}
