// The fault map's lanes: one for each outcome, with a mark for each try where its first fault struck.
import type { ChartArea } from 'chart.js';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import { type FaultOutcome, OUTCOMES, type SweepResult, type Try } from '../../lab/evaluation/sweep/sweep.ts';
import { tokenColour } from '../ui/theme.ts';
import { OUTCOME_LOOKS } from './outcomes.ts';
import type { Mark, Scene } from './scene.ts';
import { shows, spanOf } from './viewport.ts';

/** In pixels. Marks that are closer than the last are drawn once. */
const LANE_HEIGHT = 32;
const MARK_DEPTH = 22;
const MARK_PITCH = 2;

export const lanesHeight = ({ lanes }: Scene): number => (lanes ? OUTCOMES.length * LANE_HEIGHT + 4 : 0);

export const laneAt = (depth: number): FaultOutcome | undefined => OUTCOMES[Math.floor(depth / LANE_HEIGHT)];

export function marksOf(tries: Try[], { from, to }: SweepResult['cycles']): Mark[] {
  return tries
    .flatMap(({ struck, outcome }, index) =>
      struck && struck.cycle >= from && struck.cycle < to
        ? { position: struck.cycle - from, index, outcome }
        : [],
    )
    .sort((a, b) => a.position - b.position);
}

/** In that lane, if it has any. */
export function nearestMark(marks: Mark[], position: number, lane?: FaultOutcome): Mark | undefined {
  const inLane = marks.filter(({ outcome }) => outcome === lane);
  return (inLane.length > 0 ? inLane : marks).reduce<Mark | undefined>(
    (best, mark) =>
      best && Math.abs(best.position - position) <= Math.abs(mark.position - position) ? best : mark,
    undefined,
  );
}

/** They lie just above the plot. */
export function paintLanes(context: CanvasRenderingContext2D, area: ChartArea, scene: Scene): void {
  const { lanes, viewport, theme } = scene;
  if (!lanes) return;
  const ink = (token: string): CanvasRenderingContext2D =>
    Object.assign(context, {
      fillStyle: tokenColour(token, theme),
      strokeStyle: tokenColour(token, theme),
      globalAlpha: 1,
    });
  const xOf = ({ position }: Mark): number =>
    area.left + ((position + 0.5 - viewport.from) / spanOf(viewport)) * area.width;

  for (const [lane, outcome] of OUTCOMES.entries()) {
    const { name, colour, shape } = OUTCOME_LOOKS[outcome];
    const top = area.top - lanesHeight(scene) + lane * LANE_HEIGHT;
    const y = top + MARK_DEPTH;
    ink('grid').fillRect(area.left, y - 7, area.width, 14);
    const count = lanes.counts ? `: ${formatCount(lanes.counts[outcome])}` : '';
    ink('ink').fillText(name + count, area.left, top + 8);

    const path = new Path2D();
    const stamp = new Path2D(shape);
    let last = -Infinity;
    for (const mark of lanes.marks) {
      if (mark.outcome !== outcome || !shows(viewport, mark.position) || xOf(mark) - last < MARK_PITCH)
        continue;
      last = xOf(mark);
      path.addPath(stamp, { e: last, f: y });
    }
    ink(colour).fill(path);

    const { chosen } = lanes;
    if (chosen?.outcome !== outcome || !shows(viewport, chosen.position)) continue;
    context.lineWidth = 1.5;
    ink('ink').strokeRect(xOf(chosen) - 7, y - 7, 14, 14);
  }
}

/** One row for each try, whatever is in sight. */
export function tableOfTries(tries: Try[]): (string | number)[][] {
  return [
    ['Faults', 'Instruction', 'Modelled cycle', 'Function', 'Outcome', 'Output (hex)', 'Crash', 'Returned'],
    ...tries.map(({ faults, struck, outcome, output, result, crash }) => [
      faults.join(' '),
      struck?.instruction ?? '',
      struck?.cycle ?? '',
      struck?.function ?? '',
      outcome,
      output ? `0x${toHex(output)}` : '',
      crash ?? '',
      describeReturned(result),
    ]),
  ];
}
