// The fault map's lanes: one for each outcome, with a mark for each try where its first fault struck.
import { toHex } from '../../common/hex.ts';
import { describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import { type FaultOutcome, OUTCOMES, type SweepResult, type Try } from '../../lab/evaluation/sweep/sweep.ts';
import type { Mark, Scene } from './scene.ts';

/** In pixels. */
export const LANE_HEIGHT = 32;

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
