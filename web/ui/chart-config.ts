// Turns the description of a plot into Chart.js's terms.
import {
  BarController,
  BarElement,
  Chart,
  type ChartDataset,
  type ChartOptions,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { formatCount } from '../../common/format.ts';
import { type Point, pointsOf } from './decimate.ts';
import { labelSize, lineScale } from './presenting.ts';
import { type Theme, tokenColour } from './theme.ts';

Chart.register(
  BarController,
  BarElement,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
);
Chart.defaults.font.family = "'IBM Plex Sans Variable', system-ui, sans-serif";

/** Series differ in their marks as well as their colours. */
export type Mark = keyof typeof MARKS;

export interface Series {
  name: string;
  /** A colour of tokens.css. */
  colour: string;
  mark: Mark;
  y: ArrayLike<number>;
  /** Without it: 0, 1, 2 and so on. */
  x?: ArrayLike<number>;
}

export interface Axis {
  /** With its unit. */
  title: string;
  /** The axis covers at least this, or just this if `tight`. */
  min?: number;
  max?: number;
  tight?: boolean;
  log?: boolean;
  ticks?: number[];
  format?: (value: number) => string;
}

/** Words at the top of a plot, beside a place on its x-axis. */
export interface Label {
  lines: string[];
  x: number;
}

export interface PlotData {
  x: Axis;
  y: Axis;
  series: Series[];
  /** A shaded range, such as what chance explains. It is one of y unless it says otherwise. */
  band?: { name: string; axis?: 'x'; from: number; to: number };
  labels?: Label[];
}

const MARKS = {
  line: { borderWidth: 1 },
  thick: { borderWidth: 2 },
  dashed: { borderWidth: 2, borderDash: [6, 4] },
  dotted: { borderWidth: 2, borderDash: [2, 3] },
  beads: { borderWidth: 2, pointRadius: 3 },
  studs: { borderWidth: 2, pointRadius: 4, pointStyle: 'rect' },
  dots: { showLine: false, pointRadius: 1.75, borderWidth: 0 },
  crosses: { showLine: false, pointRadius: 3.5, pointStyle: 'crossRot', pointBorderWidth: 1.25 },
  pluses: { showLine: false, pointRadius: 3.5, pointStyle: 'cross', pointBorderWidth: 1.25 },
  hollows: { showLine: false, pointRadius: 3, pointBorderWidth: 1.25, backgroundColor: 'transparent' },
  diamond: { showLine: false, pointRadius: 6, pointStyle: 'rectRot' },
  ring: { showLine: false, pointRadius: 8, pointBorderWidth: 2, backgroundColor: 'transparent' },
  bars: { type: 'bar', maxBarThickness: 28, grouped: false },
};

export function datasetsOf({ series }: PlotData, theme: Theme): ChartDataset<'line', Point[]>[] {
  return series.map(({ colour, mark, x, y }, index) => {
    const ink = tokenColour(colour, theme);
    const common = {
      data: pointsOf(y, x),
      borderColor: ink,
      backgroundColor: ink,
      pointRadius: y.length === 1 ? 2 : 0,
      borderJoinStyle: 'bevel',
      clip: 10,
    };
    const own = { borderWidth: 0, ...common, ...MARKS[mark] };
    const scaled = {
      borderWidth: own.borderWidth * lineScale(),
      pointRadius: own.pointRadius * Math.sqrt(lineScale()),
    };
    return { ...own, ...scaled, order: -index } as ChartDataset<'line', Point[]>;
  });
}

function powersOfTen({ min = 1, max = 1 }: Axis): number[] {
  return Array.from({ length: 9 }, (_, power) => 10 ** power).filter((value) => value >= min && value <= max);
}

function scaleOf(axis: Axis, theme: Theme, { vertical = false, offset = false }): object {
  const { title, min, max, tight, log, format = formatCount } = axis;
  const color = tokenColour('muted', theme);
  const font = { size: labelSize() };
  const ticks = axis.ticks ?? (log ? powersOfTen(axis) : undefined);
  return {
    type: log ? 'logarithmic' : 'linear',
    ...(tight || log ? { min, max } : { suggestedMin: min, suggestedMax: max }),
    offset,
    title: {
      display: true,
      text: vertical ? title.match(/\S.{0,21}(?= |$)/g) : title,
      color,
      font,
      padding: 2,
    },
    grid: { color: tokenColour('grid', theme), tickLength: 4, offset: false },
    border: { color: tokenColour('line', theme) },
    ticks: {
      color,
      font,
      maxRotation: 0,
      maxTicksLimit: ticks?.length ?? 7,
      includeBounds: false,
      callback: (value: number) => format(value),
    },
    afterBuildTicks: (scale: { ticks: { value: number }[] }) => {
      if (ticks) scale.ticks = ticks.map((value) => ({ value }));
    },
  };
}

/** It stands on the side of its place that has more room. */
function annotationOf(
  { lines, x }: Label,
  { min = 0, max = 0 }: Axis,
  top = 0,
  theme: Theme,
): AnnotationOptions {
  const isLeft = x < (min + max) / 2;
  return {
    type: 'label',
    content: lines,
    xValue: x,
    yValue: top,
    xAdjust: isLeft ? 6 : -6,
    yAdjust: 2,
    padding: 3,
    position: { x: isLeft ? 'start' : 'end', y: 'start' },
    font: { size: labelSize() },
    textAlign: isLeft ? 'left' : 'right',
    color: tokenColour('ink', theme),
  };
}

export function optionsOf({ x, y, series, band, labels = [] }: PlotData, theme: Theme): ChartOptions<'line'> {
  const shade: AnnotationOptions[] = band
    ? [
        {
          type: 'box',
          ...(band.axis ? { xMin: band.from, xMax: band.to } : { yMin: band.from, yMax: band.to }),
          backgroundColor: tokenColour('band', theme),
          borderWidth: 0,
          drawTime: 'beforeDatasetsDraw',
        },
      ]
    : [];
  return {
    animation: false,
    parsing: false,
    maintainAspectRatio: false,
    events: [],
    scales: {
      x: scaleOf(x, theme, { offset: series.some(({ mark }) => mark === 'bars') }),
      y: scaleOf(y, theme, { vertical: true }),
    },
    plugins: {
      annotation: {
        annotations: [...shade, ...labels.map((label) => annotationOf(label, x, y.max, theme))],
      },
    },
  };
}
