import type { Range } from '../../common/range.ts';

/** How an attack spends the target's traces. */
export type Pace =
  /** All of them, in one step. */
  | 'all'
  /** In a few steps, until the key is confirmed. */
  | 'enough'
  /** All of them, in many small steps. */
  | 'stepped'
  /** All of them, in many small steps that show their work. */
  | 'watched';

export interface Watch {
  /** Hears how far the work is, from 0 to 1. */
  report?: (fraction: number) => void;
  /** Gives the work up after the piece in hand. */
  signal?: AbortSignal;
}

/** Round numbers, about evenly spaced on a logarithmic axis. */
const CLOSE_STOPS = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
const STOPS = { all: [], enough: [20, 50], stepped: CLOSE_STOPS, watched: CLOSE_STOPS };

const HURRIED_STOPS = [10, 20, 50];

/** The traces that each step adds. */
export function* stages(pace: Pace, traceCount: number, isHurried = false): Generator<Range> {
  const opening = !isHurried && (pace === 'watched' || pace === 'stepped') ? [1, 2, 3, 5] : [];
  const stops = isHurried ? HURRIED_STOPS : STOPS[pace];
  const rounds = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((factor) => stops.map((stop) => stop * factor));
  let from = 0;
  for (const to of [...[...opening, ...rounds].filter((stop) => stop < traceCount), traceCount]) {
    yield { from, to };
    from = to;
  }
}

/** The last stop of a watched run that has at most half of these traces, or 0. */
export function halfwayStop(traceCount: number): number {
  return [...stages('watched', traceCount)].findLast(({ to }) => 2 * to <= traceCount)?.to ?? 0;
}

/** Runs an analysis to its end. Each yields at least one step. */
export async function lastOf<Step>(steps: AsyncIterable<Step>, onStep?: (step: Step) => void): Promise<Step> {
  let last: Step | undefined;
  for await (last of steps) onStep?.(last);
  if (last === undefined) throw new Error('The analysis gave no step.');
  return last;
}
