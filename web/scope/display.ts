// Draws scenes with Chart.js, one a frame at most.
import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  type Scale,
} from 'chart.js';
import { formatCount } from '../../common/format.ts';
import type { Range } from '../../common/range.ts';
import type { FaultOutcome } from '../../lab/evaluation/sweep/sweep.ts';
import type { Span, View, Waveform } from '../../lab/scope/scope.ts';
import { labelSize, lineScale } from '../ui/presenting.ts';
import { tokenColour } from '../ui/theme.ts';
import type { Flag } from './flags.ts';
import { laneAt, lanesHeight } from './lanes.ts';
import { flagAt, headroom, Painter, ribbonHeight, spanAt } from './painting.ts';
import type { Scene } from './scene.ts';
import { samplesIn, spanOf } from './viewport.ts';

Chart.register(Filler, LinearScale, LineController, LineElement, PointElement);

type Dataset = ChartDataset<'line', { x: number; y: number }[]>;

/** For all the waveforms together. A column is four points. */
const MOST_COLUMNS = 2000;
/** Fixed, so that the plot does not shift as its labels change. scope.css repeats them. */
const AXIS_WIDTH = 46;
const RIGHT_MARGIN = 12;
const PIXELS_FOR_A_DOT = 7;
const DIGIT_WIDTH = 7;
const fontNow = (): { family: string; size: number } => ({
  family: "'IBM Plex Sans Variable', system-ui, sans-serif",
  size: labelSize(),
});

/** The outline of the columns: along their tops, and back along their bottoms. */
function outlineOf({ step, lows, highs }: View, left: number, hair: number): Dataset['data'] {
  // Each column reaches its neighbour, as a line through their samples would.
  const edge = (column: number, y: number): Dataset['data'] =>
    [0, 1].map((side) => ({ x: left + (column + side) * step, y }));
  const tops = Array.from(highs, (high, column) =>
    edge(column, Math.max(high, lows[column - 1] ?? high) + hair),
  );
  const bottoms = Array.from(lows, (low, column) =>
    edge(column, Math.min(low, highs[column - 1] ?? low) - hair),
  );
  return [...tops.flat(), ...bottoms.flat().reverse()];
}

/**
 * A line through the samples; or, where a pixel holds several, the band between their extremes.
 * That has upright edges and no stroke: without a graphics processor, those take most of a frame.
 */
function datasetOf(waveform: Waveform, isMain: boolean, scene: Scene, width: number, hair: number): Dataset {
  const { capture, viewport, theme } = scene;
  const columns = Math.min(width, MOST_COLUMNS / capture.waveforms.length);
  const { from, to } = samplesIn(viewport);
  const isExact = spanOf(viewport) <= Math.min(width, 2 * columns);
  const view = waveform.view({ from: from - 1, to: to + 1 }, isExact ? Infinity : columns);
  const first = capture.trace.firstCycle + view.from;
  const colour = tokenColour(isMain ? 'series-1' : 'series-faint', theme);
  const isBold = isMain && (capture.waveforms.length > 1 || spanOf(viewport) < width / 4);
  return {
    data: isExact
      ? Array.from(view.lows, (y, offset) => ({ x: first + offset, y }))
      : outlineOf(view, first - 0.5, hair),
    fill: !isExact && 'shape',
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: isExact ? (isBold ? 1.5 : 1) * lineScale() : 0,
    borderJoinStyle: 'bevel',
    pointRadius: isMain && width / spanOf(viewport) >= PIXELS_FOR_A_DOT ? 2 : 0,
    clip: 0,
  };
}

/** Of the whole waveforms, so that the axis stands still as they pan and zoom. */
function heightOf(waveforms: Waveform[]): { min: number; max: number } {
  const wholes = waveforms.map((waveform) => waveform.view(undefined, 1));
  const least = Math.min(...wholes.flatMap(({ lows }) => [...lows]));
  const greatest = Math.max(...wholes.flatMap(({ highs }) => [...highs]));
  const margin = 0.06 * (greatest - least) || 1;
  return { min: least - margin, max: greatest + margin };
}

/** Whole cycles at round intervals, as close as their labels allow, and none that the edge would cut. */
function ticksOver(cycles: Range, width: number): number[] {
  const perPixel = spanOf(cycles) / width;
  const labelWidth = DIGIT_WIDTH * formatCount(Math.ceil(cycles.to)).length;
  const least = Math.max(1, perPixel * Math.max(labelWidth + 16, width / 12));
  const power = 10 ** Math.floor(Math.log10(least));
  const interval = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const last = cycles.to - perPixel * Math.max(0, labelWidth / 2 - RIGHT_MARGIN);
  const ticks = [];
  for (
    let cycle = interval * Math.max(0, Math.ceil(cycles.from / interval));
    cycle <= last;
    cycle += interval
  )
    ticks.push(cycle);
  return ticks;
}

function optionsOf(scene: Scene, width: number): ChartOptions<'line'> {
  const { capture, viewport, theme } = scene;
  const color = tokenColour('muted', theme);
  const axis = (text: string): object => ({
    type: 'linear',
    title: { display: true, text, color, font: fontNow(), padding: 1 },
    grid: { color: tokenColour('grid', theme), tickLength: 4 },
    border: { color: tokenColour('line', theme) },
  });
  const ticks = { color, font: fontNow(), maxRotation: 0, includeBounds: false, autoSkip: false };
  const origin = capture.trace.firstCycle - 0.5;
  const cycles = { from: origin + viewport.from, to: origin + viewport.to };
  return {
    animation: false,
    maintainAspectRatio: false,
    events: [],
    layout: {
      autoPadding: false,
      padding: { top: headroom(scene) + 8, right: RIGHT_MARGIN },
    },
    scales: {
      x: {
        ...axis('Time (modelled cycles)'),
        min: cycles.from,
        max: cycles.to,
        ticks: { ...ticks, callback: (cycle) => formatCount(Number(cycle)) },
        afterBuildTicks: (scale) => (scale.ticks = ticksOver(cycles, width).map((value) => ({ value }))),
        afterFit: (scale: Scale) => Object.assign(scale, { paddingLeft: 0, paddingRight: 0 }),
      },
      y: {
        ...axis('Power (leaked bits)'),
        ...heightOf(capture.waveforms),
        ticks: { ...ticks, maxTicksLimit: 7 },
        afterFit: (scale: Scale) => Object.assign(scale, { width: AXIS_WIDTH, paddingTop: 0 }),
      },
    },
  };
}

export interface Target {
  call?: Span;
  flag?: Flag;
  lane?: FaultOutcome;
}

export class Display {
  private readonly chart: Chart<'line', Dataset['data']>;
  private scene?: Scene;
  private frame?: number;

  constructor(canvas: HTMLCanvasElement) {
    const painting =
      (paint: (painter: Painter) => void) =>
      ({ ctx, chartArea }: Chart): void => {
        if (!this.scene) return;
        ctx.save();
        paint(new Painter(ctx, chartArea, this.scene));
        ctx.restore();
      };
    const plugin: Plugin<'line'> = {
      id: 'scope',
      beforeDraw: painting((painter) => painter.paintBehind()),
      afterDraw: painting((painter) => painter.paintInFront()),
      resize: () => this.redraw(),
    };
    const options = {
      animation: false,
      maintainAspectRatio: false,
      events: [],
      scales: { x: { type: 'linear', display: false }, y: { display: false } },
    } satisfies ChartOptions<'line'>;
    this.chart = new Chart(canvas, { type: 'line', data: { datasets: [] }, options, plugins: [plugin] });
    void document.fonts.load("11px 'IBM Plex Mono'").then(
      () => this.redraw(),
      () => undefined,
    );
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.redraw();
  }

  private redraw(): void {
    this.frame ??= requestAnimationFrame(() => {
      const { chart, scene } = this;
      this.frame = undefined;
      if (!scene) return;
      const width = Math.max(1, chart.width - AXIS_WIDTH - RIGHT_MARGIN);
      const { min, max } = heightOf(scene.capture.waveforms);
      // Half a pixel or more, so that a flat stretch still shows.
      const hair = (max - min) / chart.height;
      // Chart.js keeps its elements only for datasets that it has seen before.
      chart.data.datasets = scene.capture.waveforms.map((waveform, index) =>
        Object.assign(chart.data.datasets[index] ?? {}, datasetOf(waveform, index === 0, scene, width, hair)),
      );
      chart.options = optionsOf(scene, width);
      chart.update();
    });
  }

  /** How far across the plot a point of the page is, from 0 to 1. */
  fractionAt(clientX: number): number {
    const { canvas, chartArea } = this.chart;
    return (clientX - canvas.getBoundingClientRect().left - chartArea.left) / chartArea.width;
  }

  /** What is under a point of the page. */
  targetAt({ clientX, clientY }: MouseEvent): Target {
    const { scene, chart } = this;
    if (!scene) return {};
    const y = clientY - chart.canvas.getBoundingClientRect().top;
    const position = scene.viewport.from + this.fractionAt(clientX) * spanOf(scene.viewport);
    if (y < ribbonHeight(scene)) return { call: spanAt(scene, chart.chartArea, position, y) };
    if (scene.lanes) return { lane: laneAt(y - chart.chartArea.top + lanesHeight(scene)) };
    return { flag: flagAt(scene, chart.chartArea, position, y) };
  }

  destroy(): void {
    this.scene = undefined;
    this.chart.destroy();
  }
}
