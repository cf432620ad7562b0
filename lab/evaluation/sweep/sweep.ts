// Strikes one call again and again, each time elsewhere, and sorts what comes of it. This is the
// evaluator's view, not an attacker's: it sees the alarm, and every try has the same random numbers.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { numbersIn, type Range, splitRange } from '../../../common/range.ts';
import { type Effect, formatEffect, formatFault } from '../../../emulator/faults/fault.ts';
import { resultRegisters } from '../../../emulator/firmware/aapcs.ts';
import type { Call } from '../../../emulator/firmware/call.ts';
import type { Firmware } from '../../../emulator/firmware/elf.ts';
import { functionAt } from '../../../emulator/firmware/symbols.ts';
import { callsOf, type Experiment } from '../../core/experiment.ts';
import { openRecorders } from '../../victim/device-target.ts';
import { Draws } from '../../victim/draws.ts';
import { firmwareOf } from '../../victim/images.ts';
import type { Fired } from '../../victim/injector.ts';
import type { CallResult, Ending } from '../../victim/results.ts';
import type { Survey } from '../../victim/survey.ts';
import { inRotation, type Job } from '../../workers/job.ts';
import { pipelined } from '../../workers/pipelined.ts';
import type { COVERAGES } from './analysis.ts';
import { type Family, familyOf, pickFrom, withinPlaces } from './families.ts';
import { deviceGoal, type Goal, parseGoal } from './goal.ts';

export const OUTCOMES = ['harmless', 'caught', 'crashed', 'missed'] as const;
/** The right output and return value; the alarm, whatever those are; a crash or a hang; a wrong one and no alarm. */
export type FaultOutcome = (typeof OUTCOMES)[number];

export interface SweepPlan {
  /** An effect or a family: see families.ts. */
  kind: string;
  /**
   * One fault at each instruction; all of the family at each; two faults, at every two instructions; or the
   * experiment's `traces` of them at random. Unless told, it is the first, or the last if a whole call is too long.
   */
  coverage?: (typeof COVERAGES)[number];
  /** See goal.ts. Without it, the device's own, if it has one. */
  goal?: Goal | string;
}

export interface Try {
  faults: string[];
  /** The faults as they struck, if some did not land or did so off their aim. */
  landed?: string[];
  outcome: FaultOutcome;
  /** Of the first fault that landed. Null if an imprecise glitcher landed none. */
  struck: { instruction: number; cycle: number; address: number; function: string | null } | null;
  output: Uint8Array | null;
  /** What the function returned, as in `Ending`. */
  result: number[];
  /** For a crash or a hang: what happened. */
  crash: string | null;
  /** Whether it met the goal. */
  isBreach: boolean;
}

export interface SweepResult {
  coverage: NonNullable<SweepPlan['coverage']>;
  /** The window. */
  cycles: Range;
  instructions: Range;
  /** The call that is struck, without a fault. */
  clean: { input: Uint8Array; output: Uint8Array; result: number[] };
  /** No debug information says what the function returns, so r0 counts. */
  isReturnAssumed: boolean;
  /** Those made so far, of `total`. */
  tries: Try[];
  total: number;
  counts: Record<FaultOutcome, number>;
  /** Where there is a goal: what the tries that meet it did. */
  deed?: string;
}

export const MOST_TRIES = 250_000;

/** Some minutes on two cores. */
const MOST_INSTRUCTIONS = 2e11;

/** Some tens of milliseconds of work, and the most steps that a sweep is shown in. */
const INSTRUCTIONS_PER_BATCH = 2 ** 24;
const MOST_TRIES_PER_BATCH = 256;
const MOST_STEPS = 40;

/** The first of two faults may lead down a longer path, so the second goes this far past a clean call's end. */
export const OVERRUN = 16;

interface Schedule {
  total: number;
  faultsOf: (index: number) => string[];
}

function scheduleFor(
  coverage: SweepResult['coverage'],
  family: Family,
  { from, to }: Range,
  experiment: Experiment,
  overrun: number,
): Schedule {
  const draws = new Draws(experiment);
  const effects = family.flat();
  const positions = to - from;
  const aimed = (effect: Effect | undefined, position: number): string =>
    `${formatEffect(effect ?? { kind: 'skip' })}@i:${from + position}`;
  const picked = (index: number, which: number): Effect | undefined =>
    effects.length === 1 ? effects[0] : pickFrom(family, draws.forSweep(index, 4).slice(2 * which));

  if (coverage === 'positions')
    return { total: positions, faultsOf: (index) => [aimed(picked(index, 0), index)] };
  if (coverage === 'all') {
    const { length } = effects;
    return {
      total: positions * length,
      faultsOf: (index) => [aimed(effects[index % length], Math.floor(index / length))],
    };
  }
  if (coverage === 'random') {
    // One in each of as many equal stretches: as fair as free draws, and in order, which snapshots need.
    const total = experiment.traces;
    const positionOf = (index: number): number =>
      Math.floor(((index + (draws.forSweep(index, 4)[3] ?? 0)) * positions) / total);
    return { total, faultsOf: (index) => [aimed(picked(index, 0), positionOf(index))] };
  }
  const pairsOf = (count: number): number => (count * (count - 1)) / 2;
  const reach = positions + overrun;
  return {
    total: pairsOf(reach) - pairsOf(overrun),
    faultsOf(index) {
      // Counted from the end, the pairs with one first position are the rows of a triangle.
      const left = pairsOf(reach) - 1 - index;
      const row = Math.floor((Math.sqrt(8 * left + 1) - 1) / 2);
      const second = reach - 1 - (left - (row * (row + 1)) / 2);
      return [aimed(picked(index, 0), reach - 2 - row), aimed(picked(index, 1), second)];
    },
  };
}

function plan(
  experiment: Experiment,
  { kind, coverage }: SweepPlan,
  survey: Survey,
  firmware: Firmware,
): Schedule & Pick<SweepResult, 'coverage'> {
  const { instructions, variables, clean } = survey;
  const family = withinPlaces(familyOf(kind, variables), firmware);
  const most = Math.min(MOST_TRIES, Math.floor(MOST_INSTRUCTIONS / clean.instructions));
  const isLong = experiment.window === null && instructions.to - instructions.from > most;
  const chosen = coverage ?? (isLong ? 'random' : 'positions');
  const overrun = instructions.to === clean.instructions ? OVERRUN : 0;
  const schedule = scheduleFor(chosen, family, instructions, experiment, overrun);
  if (instructions.to === instructions.from || schedule.total === 0)
    throw new UserError('Too few instructions begin in that window. Choose a longer one.');
  if (schedule.total <= most) return { ...schedule, coverage: chosen };
  throw new UserError(
    `That sweep is ${formatCount(schedule.total)} tries, and the limit for this device is ${formatCount(most)}. Choose a shorter window, or fewer faults at random.`,
  );
}

export function outcomeOf({ output, result, alarm, crash }: Ending, clean: CallResult): FaultOutcome {
  if (crash !== null) return 'crashed';
  if (alarm && !clean.alarm) return 'caught';
  const isOutputRight = output !== null && toHex(output) === toHex(clean.output ?? new Uint8Array());
  return isOutputRight && result.join() === clean.result.join() ? 'harmless' : 'missed';
}

function judgeOf(
  { clean }: Survey,
  firmware: Firmware,
  goal?: Goal,
): (faults: string[], fired: Fired) => Try {
  const names = new Map<number, string | null>();
  const nameOf = (address: number): string | null => {
    if (!names.has(address)) names.set(address, functionAt(firmware, address)?.name ?? null);
    return names.get(address) ?? null;
  };

  return (faults, fired) => {
    const { output, crash, returned, result } = fired;
    const outcome = outcomeOf(fired, clean);
    const [first] = fired.strikes;
    const { instruction = 0, cycle = 0, address = 0 } = first ?? {};
    const landed = fired.strikes.map(({ fault }) => formatFault(fault));
    return {
      faults,
      ...(landed.join() === faults.join() ? {} : { landed }),
      outcome,
      output,
      result,
      crash,
      isBreach:
        output !== null && goal?.isMet({ output, returned, result, isMissed: outcome === 'missed' }) === true,
      struck: first ? { instruction, cycle, address, function: nameOf(address) } : null,
    };
  };
}

/** A goal that the clean call meets is a mistake if the user stated it. Any other is dropped. */
function goalOf(given: SweepPlan['goal'], experiment: Experiment, clean: CallResult): Goal | undefined {
  const goal = typeof given === 'string' ? parseGoal(given) : (given ?? deviceGoal(experiment.device));
  const { output, returned, result } = clean;
  if (!goal?.isMet({ output: output ?? new Uint8Array(), returned, result, isMissed: false })) return goal;
  if (typeof given !== 'string') return undefined;
  throw new UserError(
    `The call meets the goal ${given} without any fault. Give it an input that it refuses.`,
  );
}

/** For each function that was struck: its name, and the count of each outcome. */
export function byFunction(tries: Try[]): string[][] {
  const rows = new Map<string, number[]>();
  for (const { struck, outcome } of tries) {
    const name = struck ? (struck.function ?? '(unnamed)') : '(did not land)';
    const row = rows.get(name) ?? OUTCOMES.map(() => 0);
    rows.set(
      name,
      row.map((count, index) => count + Number(OUTCOMES[index] === outcome)),
    );
  }
  return Array.from(rows, ([name, row]) => [name, ...row.map(formatCount)]);
}

/** Yields the result so far now and then, and the whole at the end. */
export async function* sweep(
  job: Job,
  experiment: Experiment,
  given: SweepPlan,
): AsyncGenerator<SweepResult, void> {
  if (experiment.faults.length > 0)
    throw new UserError('A sweep aims its own faults. Take the others off, and choose a kind.');
  const recorders = openRecorders(job, experiment);
  const survey = await inRotation(recorders, 0).survey();
  const firmware = await firmwareOf(experiment);
  const { total, faultsOf, coverage } = plan(experiment, given, survey, firmware);
  const goal = goalOf(given.goal, experiment, survey.clean);
  const judge = judgeOf(survey, firmware, goal);

  const { clean, cycles, instructions } = survey;
  const size = Math.min(
    MOST_TRIES_PER_BATCH,
    Math.ceil(INSTRUCTIONS_PER_BATCH / clean.instructions),
    Math.ceil(total / 8),
  );
  const batches = pipelined(
    splitRange({ from: 0, to: total }, size),
    2 * recorders.length,
    async (shots, turn) => {
      const orders = numbersIn(shots).map((shot) => ({ call: 0, shot, faults: faultsOf(shot) }));
      const results = await inRotation(recorders, turn).fire(orders);
      return results.map((fired, offset) => judge(orders[offset]?.faults ?? [], fired));
    },
  );

  const known = {
    coverage,
    cycles,
    instructions,
    total,
    deed: goal?.deed,
    clean: { input: clean.input, output: clean.output ?? new Uint8Array(), result: clean.result },
    isReturnAssumed: resultRegisters(firmware, (callsOf(experiment).at(-1) as Call).name) === undefined,
  };
  const tries = [] as Try[];
  const counts = { harmless: 0, caught: 0, crashed: 0, missed: 0 };
  let shown = 0;
  for await (const batch of batches) {
    for (const each of batch) counts[each.outcome]++;
    tries.push(...batch);
    if (tries.length < total && tries.length - shown < total / MOST_STEPS) continue;
    shown = tries.length;
    yield { ...known, tries: [...tries], counts: { ...counts } };
  }
}
