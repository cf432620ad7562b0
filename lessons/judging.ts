// What the steps of many lessons have in common.
import { sumOf } from '../common/arrays.ts';
import { formatCount } from '../common/format.ts';
import { toHex } from '../common/hex.ts';
import type { Range } from '../common/range.ts';
import type { Setup } from '../lab/core/setup.ts';
import { withInput } from '../lab/evaluation/sweep/aim.ts';
import type { Frame } from '../lab/running/analyses.ts';
import type { DeviceSide } from '../lab/running/playback/comparison.ts';
import { openScope, type Span } from '../lab/scope/scope.ts';
import type { Place } from '../lab/scope/track.ts';
import { trueKey } from '../lab/victim/draws.ts';
import type { CallResult } from '../lab/victim/results.ts';
import type { Results, Verdict } from './lesson.ts';

/** For a bench's `devices`. */
export const device = (name: string, switches: Record<string, string> = {}): Setup['devices'][number] => ({
  name,
  switches,
});

/** What each option of a choice changes on the bench. */
export type Variants = Partial<Record<string, Partial<Setup>>>;

export const yes = (feedback: string): Verdict => ({ passed: true, feedback });
export const no = (feedback: string): Verdict => ({ passed: false, feedback });

/** A sound answer that the noise defeated. */
export const unlucky = (feedback: string): Verdict => ({
  passed: false,
  unlucky: true,
  feedback: `${feedback} Your answer is sound, and the noise was against you.`,
});

export function framesOf<View extends Frame['view']>(
  side: DeviceSide | undefined,
  view: View,
): Extract<Frame, { view: View }>[] {
  return side?.frames.filter((frame): frame is Extract<Frame, { view: View }> => frame.view === view) ?? [];
}

export function lastFrame<View extends Frame['view']>(
  side: DeviceSide | undefined,
  view: View,
): Extract<Frame, { view: View }> {
  const frame = framesOf(side, view).at(-1);
  if (!frame) throw new Error(`The bench has no ${view} to show.`);
  return frame;
}

export interface Score {
  broken: boolean;
  /** The traces at which the key was first confirmed; or else, all that were taken. */
  traces: string;
  /** How many parts of the key lead their guesses. */
  right: number;
  meanRank: string;
}

/** How an attack that guesses the key in parts has done. */
export function scoreOf(side: DeviceSide | undefined): Score {
  const last = lastFrame(side, 'guesses');
  const { ranks } = last.truth;
  const first = last.confirmed ? framesOf(side, 'guesses').find(({ confirmed }) => confirmed) : undefined;
  return {
    broken: last.confirmed,
    traces: formatCount((first ?? last).traces),
    right: ranks.filter((rank) => rank === 1).length,
    meanRank: (sumOf(ranks) / ranks.length).toFixed(0),
  };
}

export function describeTest(side?: DeviceSide): string {
  const { maxT, threshold, leakingSamples } = lastFrame(side, 'tvla');
  const samples = leakingSamples > 0 ? `, and ${formatCount(leakingSamples)} samples pass it` : '';
  return `The greatest |t| is ${maxT.toFixed(1)}. The threshold is ${threshold.toFixed(1)}${samples}.`;
}

/** An answer: the key's bits after its leading 1, which starts the loop and takes no turn of its own. */
export const firstTurns =
  (count: number) =>
  ({ side }: Results): string =>
    BigInt(`0x${toHex(trueKey(side.experiment))}`)
      .toString(2)
      .slice(1, 1 + count);

/** The bench's call with these faults, and the instruction that each one struck, if that is in the window. */
export async function struckCall(
  { job, side }: Results,
  faults: string[],
): Promise<CallResult & { places: Place[] }> {
  const map = framesOf(side, 'faults').at(-1);
  const experiment = map?.nearMiss ? withInput(side.experiment, map.clean.input) : side.experiment;
  const { call, origin, sampleCount, sampleAt } = await openScope(job, { ...experiment, faults });
  const places = [];
  for (const { cycle } of call.strikes) {
    const isShown = cycle >= origin && cycle < origin + sampleCount;
    const execution = isShown && (await sampleAt(cycle - origin)).execution;
    if (execution) places.push(execution);
  }
  return { ...call, places };
}

export const lengthOf = ({ from, to }: Range): number => to - from;

/** What two ranges share, as a part of all that they cover. */
export function agreement(a: Range, b: Range): number {
  const shared = Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));
  return shared / (lengthOf(a) + lengthOf(b) - shared);
}

export function firstCall(calls: Span[], name: string): Range {
  const call = calls.find((each) => each.name === name);
  if (!call) throw new Error(`The trace has no call of ${name}.`);
  return { from: call.from, to: call.to };
}

/** Judges a range that should be the first call of a function. A wrong one is told what it is most like. */
export function judgeMark(
  mark: Range,
  calls: Span[],
  name: string,
  lookalikes: Record<string, string>,
): Verdict {
  const wanted = firstCall(calls, name);
  if (agreement(mark, wanted) >= 0.7)
    return yes(`That is \`${name}\`, which takes ${formatCount(lengthOf(wanted))} modelled cycles.`);

  const [nearest] = calls.toSorted((a, b) => agreement(mark, b) - agreement(mark, a));
  const known =
    nearest && agreement(mark, nearest) > 0.4 && nearest.from !== wanted.from
      ? lookalikes[nearest.name]
      : undefined;
  if (known) return no(known);
  if (agreement(mark, wanted) === 0)
    return no(`What you are after comes ${mark.from > wanted.from ? 'before' : 'after'} your mark.`);
  return no(
    `Your mark is in the right area, but it ${lengthOf(mark) > lengthOf(wanted) ? 'takes in too much' : 'leaves out too much'}. Zoom in, and look for where the pattern changes.`,
  );
}

export const callsIn = async ({ job, side }: Results): Promise<Span[]> =>
  (await openScope(job, side.experiment)).calls();

/** An answer that marks the first call of this function. */
export const callOf =
  (name: string) =>
  async (results: Results): Promise<Range> =>
    firstCall(await callsIn(results), name);

/** Whether the last device's attack on a pairing reached its aim, and what it said. */
export function outcomeOf({ sides }: Results): { isBroken: boolean; explanation: string } {
  const { confirmed, success, explanation } = lastFrame(sides.at(-1), 'point');
  return { isBroken: confirmed || success === true, explanation };
}

/** Judges a choice that should break the device. `reasons` has a word for each that cannot. */
export function judgeAttack(
  reasons: Partial<Record<string, string>>,
): (choice: string, results: Results) => Verdict {
  return (choice, results) => {
    const { isBroken, explanation } = outcomeOf(results);
    const reason = reasons[choice];
    if (isBroken) return yes(explanation);
    return reason === undefined ? unlucky(explanation) : no(`${explanation} ${reason}`);
  };
}

/** Judges a choice that should stop the attack. `reasons` has a word for each that does not. */
export function judgeDefence(
  reasons: Partial<Record<string, string>>,
): (choice: string, results: Results) => Verdict {
  return (choice, results) => {
    const { isBroken, explanation } = outcomeOf(results);
    const reason = reasons[choice];
    if (isBroken) return no(`${explanation} ${reason ?? ''}`);
    // An attack that usually wins can lose a run, and that is no protection.
    return reason === undefined
      ? yes(explanation)
      : { ...no(`The attack was unlucky with this key. ${reason}`), unlucky: true };
  };
}
