// What is drawn around the waveforms: the ribbon of functions, lanes, a line's marks, the selection, flags and the cursor.
import type { ChartArea } from 'chart.js';
import { formatCount } from '../../common/format.ts';
import { clamp } from '../../common/numbers.ts';
import type { Range } from '../../common/range.ts';
import { OUTCOMES } from '../../lab/evaluation/sweep/sweep.ts';
import type { Span } from '../../lab/scope/scope.ts';
import { tokenColour } from '../ui/theme.ts';
import type { Flag } from './flags.ts';
import { LANE_HEIGHT, lanesHeight } from './lanes.ts';
import { OUTCOME_LOOKS } from './outcomes.ts';
import type { Lanes, Scene } from './scene.ts';
import { shows, spanOf } from './viewport.ts';

const ROW_HEIGHT = 18;
const MOST_ROWS = 6;
/** In pixels. Narrower calls are drawn together, hatched. */
const NARROWEST_CALL = 4;
/** In pixels. Marks that are closer than the pitch are drawn once. */
const MARK_DEPTH = 22;
const MARK_PITCH = 2;
const FLAG_HEIGHT = 16;
const FLAG_REACH = 12;
const BOLT = 'm1,-6l-5,7h3l-1,5l5,-7h-3z';
const FONT = "11px 'IBM Plex Mono', monospace";
const SERIES = ['series-1', 'series-2', 'series-3', 'series-4'];

export function ribbonHeight({ hasRibbon, capture }: Scene): number {
  return hasRibbon ? ROW_HEIGHT * Math.min(MOST_ROWS, capture.trace.callDepth) : 0;
}

export function nameOf({ name, count }: Span): string {
  return name || `${formatCount(count)} calls`;
}

/** Each with its row as its depth. Where there are too many rows, the outermost give way. */
function ribbonSpans({ hasRibbon, capture, viewport }: Scene, { width }: ChartArea): Span[] {
  if (!hasRibbon) return [];
  const spans = capture.trace.calls(viewport, width / NARROWEST_CALL);
  const enclosing = spans.filter(
    ({ from, to, count }) => count === 1 && from <= viewport.from && to >= viewport.to,
  );
  const hidden = clamp((spans.at(-1)?.depth ?? 0) + 1 - MOST_ROWS, 0, Math.max(0, enclosing.length - 1));
  return spans
    .map((span) => ({ ...span, depth: span.depth - hidden }))
    .filter(({ depth }) => depth >= 0 && depth < MOST_ROWS);
}

export function spanAt(scene: Scene, area: ChartArea, position: number, y: number): Span | undefined {
  const row = Math.floor(y / ROW_HEIGHT);
  return ribbonSpans(scene, area).find(
    ({ depth, from, to }) => depth === row && position >= from && position < to,
  );
}

/** All that lies above the plot: the ribbon, and then flags or lanes. */
export function headroom(scene: Scene): number {
  return ribbonHeight(scene) + (scene.flags.length > 0 ? FLAG_HEIGHT : 0) + lanesHeight(scene);
}

/** The fault whose flag is at this point, or a fingertip from it. */
export function flagAt(scene: Scene, area: ChartArea, position: number, y: number): Flag | undefined {
  if (y < area.top - FLAG_HEIGHT - 8 || y > area.top + FLAG_REACH) return undefined;
  const pixelsPast = (flag: Flag): number =>
    ((position - flag.position - 0.5) * area.width) / spanOf(scene.viewport);
  return scene.flags
    .filter((flag) => flag.fault && pixelsPast(flag) > -FLAG_REACH && pixelsPast(flag) < 4 * FLAG_REACH)
    .sort((a, b) => Math.abs(pixelsPast(a)) - Math.abs(pixelsPast(b)))[0];
}

/** A function keeps its tint wherever it is called, so that repeats stand out. */
function tintOf(name: string): string {
  const hash = Array.from(name).reduce((sum, letter) => (sum * 7 + letter.charCodeAt(0)) % 1013, 0);
  return SERIES[hash % SERIES.length] ?? '';
}

export class Painter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly area: ChartArea,
    private readonly scene: Scene,
  ) {
    Object.assign(context, { font: FONT, textBaseline: 'middle', textAlign: 'left' });
  }

  private xOf(position: number): number {
    const { area, scene } = this;
    return area.left + ((position - scene.viewport.from) / spanOf(scene.viewport)) * area.width;
  }

  /** The left edge and the width of the part of a range that is in sight; a width of 0 if none is. */
  private extentOf({ from, to }: Range): [number, number] {
    const [left = 0, right = 0] = [from, to].map((end) =>
      clamp(this.xOf(end), this.area.left, this.area.right),
    );
    return [left, right > left ? Math.max(1, right - left) : 0];
  }

  private ink(token: string, alpha = 1): CanvasRenderingContext2D {
    return Object.assign(this.context, {
      fillStyle: tokenColour(token, this.scene.theme),
      globalAlpha: alpha,
    });
  }

  private paintCall(span: Span): void {
    const [left, full] = this.extentOf(span);
    const top = span.depth * ROW_HEIGHT;
    const width = Math.max(1, full - 1);
    const height = ROW_HEIGHT - 2;
    const label = nameOf(span);
    const needed = this.context.measureText(label).width;
    const room = width - 8;
    if (span.name) {
      this.ink(tintOf(span.name), 0.17).fillRect(left, top, width, height);
      if (span.from >= this.scene.viewport.from) this.ink(tintOf(span.name)).fillRect(left, top, 1, height);
    } else {
      const clear = needed <= room ? needed + 8 : 0;
      this.ink('series-faint', 0.45);
      for (let x = clear; x < width; x += 3) this.context.fillRect(Math.round(left + x), top, 1, height);
    }
    const letters = Math.floor((label.length * room) / needed) - 1;
    const text = needed <= room ? label : span.name && letters >= 3 ? `${label.slice(0, letters)}…` : '';
    if (text) this.ink('ink').fillText(text, left + 4, top + height / 2 + 0.5);
  }

  /** They lie just above the plot. */
  private paintLanes({ marks, counts, chosen }: Lanes): void {
    const { area, context, scene } = this;
    for (const [lane, outcome] of OUTCOMES.entries()) {
      const { name, colour, shape } = OUTCOME_LOOKS[outcome];
      const top = area.top - lanesHeight(scene) + lane * LANE_HEIGHT;
      const y = top + MARK_DEPTH;
      this.ink('grid').fillRect(area.left, y - 7, area.width, 14);
      const count = counts ? `: ${formatCount(counts[outcome])}` : '';
      this.ink('ink').fillText(name + count, area.left, top + 8);

      const path = new Path2D();
      const stamp = new Path2D(shape);
      let last = -Infinity;
      for (const mark of marks) {
        const x = this.xOf(mark.position + 0.5);
        if (mark.outcome !== outcome || !shows(scene.viewport, mark.position) || x - last < MARK_PITCH)
          continue;
        last = x;
        path.addPath(stamp, { e: x, f: y });
      }
      this.ink(colour).fill(path);

      if (chosen?.outcome !== outcome || !shows(scene.viewport, chosen.position)) continue;
      context.lineWidth = 1.5;
      context.strokeStyle = tokenColour('ink', scene.theme);
      context.strokeRect(this.xOf(chosen.position + 0.5) - 7, y - 7, 14, 14);
    }
  }

  paintBehind(): void {
    const { area, scene } = this;
    for (const span of ribbonSpans(scene, area)) this.paintCall(span);
    if (scene.lanes) this.paintLanes(scene.lanes);
    for (const mark of scene.marks) {
      const [left, width] = this.extentOf(mark);
      this.ink('series-2', 0.14).fillRect(left, area.top, width, area.height);
      this.ink('series-2').fillRect(left, area.bottom - 5, width, 5);
    }
  }

  private paintSelection(selection: Range): void {
    const { area, scene } = this;
    const [left, width] = this.extentOf(selection);
    this.ink('series-3', 0.16).fillRect(left, area.top, width, area.height);
    this.ink('series-3').fillRect(left, area.top, width, 3);
    for (const end of [selection.from, selection.to]) {
      if (end >= scene.viewport.from && end <= scene.viewport.to)
        this.context.fillRect(this.xOf(end) - 1, area.top, 2, area.height);
    }
  }

  private paintCursor(position: number): void {
    const { area, context } = this;
    const x = Math.round(this.xOf(position + 0.5));
    this.ink('surface', 0.7).fillRect(x - 1.5, area.top, 3, area.height);
    this.ink('ink').fillRect(x - 0.5, area.top, 1, area.height);
    context.fill(new Path2D(`M${x - 5},${area.top - 5}h10l-5,7z`));
  }

  /** A label flies to the right, or else to the left, or not at all. Faults have the first choice. */
  private paintFlags(): void {
    const { area, context, scene } = this;
    const y = area.top - FLAG_HEIGHT / 2 - 6;
    const taken: Range[] = [];
    const inSight = scene.flags.filter(({ position }) => shows(scene.viewport, position));
    for (const { position, label, fault } of inSight.sort((a, b) => Number(!a.fault) - Number(!b.fault))) {
      const x = Math.round(this.xOf(position + 0.5));
      const colour = fault ? 'series-2' : 'series-4';
      this.ink(colour);
      if (fault) context.fillRect(x - 1, y, 2, area.bottom - y);
      else for (let dash = y; dash < area.bottom - 4; dash += 8) context.fillRect(x - 1, dash, 2, 4);

      const indent = fault ? 14 : 5;
      const width = indent + context.measureText(label).width + 4;
      const isFree = (left: number): boolean =>
        left >= 0 &&
        left + width <= area.right + 8 &&
        taken.every(({ from, to }) => left >= to || left + width <= from);
      const left = [x - 1, x + 1 - width].find(isFree);
      if (left === undefined) continue;
      taken.push({ from: left, to: left + width });
      context.fillRect(left, y - FLAG_HEIGHT / 2, width, FLAG_HEIGHT);
      this.ink('surface').fillText(label, left + indent, y + 0.5);
      if (fault) context.fill(new Path2D(`M${left + 8},${y}${BOLT}`));
    }
  }

  paintInFront(): void {
    const { selection, cursor, viewport } = this.scene;
    if (selection) this.paintSelection(selection);
    this.paintFlags();
    if (shows(viewport, cursor)) this.paintCursor(cursor);
  }
}
