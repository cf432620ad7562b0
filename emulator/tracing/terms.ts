// Takes a sample apart again.
import { numbersIn, type Range } from '../../common/range.ts';
import { Replay, type Replaying } from '../debugging/replay.ts';
import type { Machine, Probe } from '../machine.ts';
import {
  type LeakageModel,
  sumOfSizes,
  TERM_NAMES,
  type TermName,
  type Unit,
  UNITS,
  type WeightedTerm,
} from './models.ts';

/** What the core did in one cycle, whatever the model makes of it. */
interface Activity {
  unit: Unit;
  counts: Record<TermName, number>;
}

function countsBy(countOf: (term: number) => number): Activity['counts'] {
  return Object.fromEntries(TERM_NAMES.map((name, term) => [name, countOf(term)])) as Activity['counts'];
}

const IDLE: Activity = { unit: 'idle', counts: countsBy(() => 0) };

/** Channel 0 has the number of the unit at work, and each further channel has one term's count. */
const ACTIVITY_PROBE: Probe = {
  bases: UNITS.map((_, number) => number),
  channels: [null, ...TERM_NAMES].map((counted) => TERM_NAMES.map((name) => Number(name === counted))),
};

export class Activities {
  private constructor(private readonly replay: Replay) {}

  static *open(machine: Machine, window: Range): Replaying<Activities> {
    machine.setProbe(ACTIVITY_PROBE);
    return new Activities(yield* Replay.open(machine, window));
  }

  /** One for each cycle. Past the window's end, the core counts as idle. */
  during(cycles: Range): Replaying<Activity[]> {
    return this.at(numbersIn(cycles));
  }

  /** The same for some cycles, in order, that may lie far apart. */
  *at(cycles: number[]): Replaying<Activity[]> {
    const { machine, window } = this.replay;
    const activities: Activity[] = [];
    const range = { from: cycles[0] ?? 0, to: Math.min((cycles.at(-1) ?? 0) + 1, window.to) };
    yield* this.replay.read(range, (units, firstCycle) => {
      const channels = TERM_NAMES.map((_, term) => machine.probed(units.length, 1 + term));
      const end = Math.min(firstCycle + units.length, window.to);
      while ((cycles[activities.length] ?? Infinity) < end) {
        const offset = (cycles[activities.length] as number) - firstCycle;
        activities.push({
          unit: UNITS[units[offset] as number] as Unit,
          counts: countsBy((term) => channels[term]?.[offset] as number),
        });
      }
    });
    return cycles.map((_, index) => activities[index] ?? IDLE);
  }
}

/** A part of a sample, in leaked bits. A term's `count` is that of `lag` cycles before. */
export type Term =
  | { name: 'base'; value: number; unit: Unit }
  | { name: TermName; value: number; count: number; weight: number; lag: number }
  | { name: 'filter' | 'noise' | 'rounding'; value: number };

export function signalOf(terms: Term[]): number {
  return terms.reduce((sum, { value }) => sum + value, 0);
}

/** The level in one of these cycles. What came before the first adds nothing. */
function levelTerms(activities: Activity[], cycle: number, model: LeakageModel): Term[] {
  const { unit } = activities[cycle] ?? IDLE;
  const counted = ({ term, weight, lag }: WeightedTerm): Term => {
    const count = (activities[cycle - lag] ?? IDLE).counts[term];
    return { name: term, count, weight, lag, value: count * weight };
  };
  return [{ name: 'base', unit, value: model.bases[unit] }, ...model.terms.map(counted)];
}

/** The signal in the last of these cycles. They go back by `smearOf(model)`, or to the trace's first sample. */
export function signalTerms(recent: Activity[], model: LeakageModel): Term[] {
  const termsAgo = (ago: number): Term[] => levelTerms(recent, Math.max(0, recent.length - 1 - ago), model);
  const terms = termsAgo(0);
  const { pulse } = model;
  if (pulse.length === 1 && pulse.every((tap) => tap > 0)) return terms;
  const signal = pulse.reduce((sum, tap, ago) => sum + tap * signalOf(termsAgo(ago)), 0) / sumOfSizes(pulse);
  return [...terms, { name: 'filter', value: signal - signalOf(terms) }];
}
