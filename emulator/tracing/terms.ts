// Takes a sample apart again.
import type { Range } from '../../common/range.ts';
import { Replay, type Replaying } from '../debugging/replay.ts';
import type { Machine } from '../machine.ts';
import { type LeakageModel, MODELS, TERMS, UNITS } from './models.ts';

/** What the core did in one cycle, whatever the model makes of it. */
export interface Activity {
  unit: (typeof UNITS)[number];
  counts: Record<(typeof TERMS)[number], number>;
}

export const IDLE: Activity = {
  unit: 'idle',
  counts: { weight: 0, distance: 0, operandBus: 0, memoryBus: 0 },
};

/** A term counts the bits of three words at most in a cycle, which fits in a field of seven bits. */
const FIELD = 2 ** 7;

function tabulate<Name extends string>(
  names: readonly Name[],
  valueOf: (index: number) => number,
): Record<Name, number> {
  return Object.fromEntries(names.map((name, index) => [name, valueOf(index)])) as Record<Name, number>;
}

/** Under these weights a sample has a field for each term, and above those the unit. */
const PACKING: LeakageModel = {
  ...MODELS.weight,
  weights: tabulate(TERMS, (index) => FIELD ** index),
  bases: tabulate(UNITS, (index) => index * FIELD ** TERMS.length),
};

function unpack(word: number): Activity {
  const field = (index: number): number => Math.floor(word / FIELD ** index) % FIELD;
  return { unit: UNITS[field(TERMS.length)] ?? 'idle', counts: tabulate(TERMS, field) };
}

export class Activities {
  private constructor(private readonly replay: Replay) {}

  static *open(machine: Machine, window: Range): Replaying<Activities> {
    machine.setModel(PACKING);
    return new Activities(yield* Replay.open(machine, window));
  }

  /** One for each cycle. Past the window's end, the core counts as idle. */
  *during({ from, to }: Range): Replaying<Activity[]> {
    const activities = new Array<Activity>(to - from).fill(IDLE);
    const end = Math.min(to, this.replay.window.to);
    yield* this.replay.read({ from, to: end }, (words, firstCycle) => {
      for (let cycle = from; cycle < end; cycle++) {
        const word = words[cycle - firstCycle];
        if (word !== undefined) activities[cycle - from] = unpack(word);
      }
    });
    return activities;
  }

  /** The same for some cycles, in order, that may lie far apart. */
  *at(cycles: number[]): Replaying<Activity[]> {
    const activities = cycles.map(() => IDLE);
    let next = 0;
    const range = { from: cycles[0] ?? 0, to: Math.min((cycles.at(-1) ?? 0) + 1, this.replay.window.to) };
    yield* this.replay.read(range, (words, firstCycle) => {
      for (let word; (word = words[(cycles[next] ?? Infinity) - firstCycle]) !== undefined;)
        activities[next++] = unpack(word);
    });
    return activities;
  }
}

/** As in native/probe/instrument.c: the present cycle first. */
export const FILTER_TAPS = [8, 4, 2, 1].map((tap) => tap / 15);

/** A part of a sample, in leaked bits. */
export type Term =
  | { name: 'base'; value: number; unit: Activity['unit'] }
  | { name: (typeof TERMS)[number]; value: number; count: number; weight: number }
  | { name: 'filter' | 'noise' | 'rounding'; value: number };

export function sumOf(terms: Term[]): number {
  return terms.reduce((sum, { value }) => sum + value, 0);
}

function drawn({ unit, counts }: Activity, { bases, weights, unitsPerBit }: LeakageModel): Term[] {
  const weighted = TERMS.filter((name) => weights[name] !== 0).map((name) => {
    const count = counts[name];
    const weight = weights[name] / unitsPerBit;
    return { name, count, weight, value: count * weight };
  });
  return [{ name: 'base', unit, value: bases[unit] / unitsPerBit }, ...weighted];
}

/** The signal in the last of these cycles. They go back as far as the filter does, or the trace. */
export function signalTerms(recent: Activity[], model: LeakageModel): Term[] {
  const termsAgo = (ago: number): Term[] =>
    drawn(recent[Math.max(0, recent.length - 1 - ago)] ?? IDLE, model);
  const terms = termsAgo(0);
  if (!model.filters) return terms;
  const change = FILTER_TAPS.reduce((sum, tap, ago) => sum + tap * (sumOf(termsAgo(ago)) - sumOf(terms)), 0);
  return [...terms, { name: 'filter', value: change }];
}
