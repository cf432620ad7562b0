// A leakage model, which is plain data, and the presets. None is fitted to a real chip: see docs/reference/models.md.

/** What the probe can count in a cycle, in the order of `Term` in native/probe/probe.h. */
export const TERMS = {
  weight: { label: 'Weight', title: 'value', bits: 'set' },
  distance: { label: 'Distance', title: 'register overwritten', bits: 'flipped' },
  operandBus: { label: 'Operand buses', title: 'operand bus', bits: 'flipped' },
  memoryBus: { label: 'Memory bus', title: 'memory bus', bits: 'flipped' },
} as const;
export type TermName = keyof typeof TERMS;
export const TERM_NAMES = Object.keys(TERMS) as TermName[];

/** The parts of the core, in the order of `Unit` in native/probe/probe.h. */
export const UNITS = ['idle', 'alu', 'multiplier', 'load', 'store', 'branch'] as const;
export type Unit = (typeof UNITS)[number];

export interface WeightedTerm {
  term: TermName;
  /** What each bit that the term counts adds, in leaked bits. */
  weight: number;
  /** How many cycles later it is added. */
  lag: number;
}

/**
 * A cycle's level is the base of its unit plus the terms. Its sample is the levels so far convolved with the pulse,
 * plus noise, rounded to a step. model-schema.ts has the limits.
 */
export interface LeakageModel {
  name: string;
  summary: string;
  /** A term may appear at several lags. */
  terms: WeightedTerm[];
  /** What each part of the core draws in a cycle whatever its data, in leaked bits. */
  bases: Record<Unit, number>;
  /** How a level spreads over its own sample and the next. Taps are scaled so that their sizes add up to 1. */
  pulse: number[];
  /** The converter's steps to a leaked bit, at its finest. */
  steps: number;
  /** A standard deviation in leaked bits, unless the experiment says otherwise. */
  noise: number;
  /** The most cycles by which the trigger is late, unless the experiment says otherwise. */
  jitter: number;
}

const BASES = { idle: 2, alu: 4, multiplier: 10, load: 7, store: 8, branch: 5 };

/** One sample to a cycle, with no filter and a punctual trigger. */
const IDEAL_SCOPE = { bases: BASES, pulse: [1], steps: 64, noise: 2, jitter: 0 };

export type ModelName = 'weight' | 'distance' | 'bench';

export const MODELS: Record<ModelName, LeakageModel> = {
  weight: {
    name: 'weight',
    summary: 'the bits that are set in each result and each stored value',
    terms: [{ term: 'weight', weight: 1, lag: 0 }],
    ...IDEAL_SCOPE,
  },
  distance: {
    name: 'distance',
    summary: 'the bits that flip when a register is overwritten',
    terms: [{ term: 'distance', weight: 1, lag: 0 }],
    ...IDEAL_SCOPE,
  },
  bench: {
    name: 'bench',
    summary: 'results, registers and buses together, seen through an oscilloscope',
    terms: [
      { term: 'weight', weight: 1, lag: 0 },
      { term: 'distance', weight: 0.5, lag: 0 },
      { term: 'operandBus', weight: 0.25, lag: 0 },
      { term: 'memoryBus', weight: 0.75, lag: 0 },
    ],
    bases: BASES,
    pulse: [8, 4, 2, 1],
    steps: 4,
    noise: 2,
    jitter: 1,
  },
};

export const MODEL_NAMES = Object.keys(MODELS) as [ModelName, ...ModelName[]];

/** The terms through which a model leaks, each once, in the order of `TERMS`. */
export function termsOf({ terms }: LeakageModel): TermName[] {
  return TERM_NAMES.filter((name) => terms.some(({ term }) => term === name));
}

export function longestLag({ terms }: LeakageModel): number {
  return Math.max(0, ...terms.map(({ lag }) => lag));
}

/** How many cycles before its own a sample may hold something of, through a lag and the pulse. */
export function smearOf(model: LeakageModel): number {
  return longestLag(model) + model.pulse.length - 1;
}

/** Whether what an instruction leaks may show in the samples of another, even with a punctual trigger. */
export function isSmeared(model: LeakageModel): boolean {
  return smearOf(model) > 0;
}

export function sumOfSizes(values: number[]): number {
  return values.reduce((sum, value) => sum + Math.abs(value), 0);
}

/** The sizes of a term's weights at all its lags, added up. */
function weightOf(model: LeakageModel, name: TermName): number {
  return sumOfSizes(model.terms.filter(({ term }) => term === name).map(({ weight }) => weight));
}

/** What an attack does best to predict: the bits that are set or those that flip, as the heaviest term counts. */
export function hypothesisFor(model: LeakageModel): 'weight' | 'distance' {
  const heaviest = TERM_NAMES.reduce((best, name) =>
    weightOf(model, name) > weightOf(model, best) ? name : best,
  );
  return TERMS[heaviest].bits === 'set' ? 'weight' : 'distance';
}

/** A term counts two whole words in a cycle at most, as in a long product. */
const MOST_BITS_PER_TERM = 64;

/** The converter's range has room for a signal of this many leaked bits, and for noise of so many deviations. */
const LEAST_RANGE = 100;
const NOISE_RANGE = 4.5;

/** The sample units to a leaked bit: the model's steps, halved until all fits in 16 bits; or 1 for whole numbers. */
export function sampleScale(model: LeakageModel, noise: number): number {
  const weights = model.terms.map(({ weight }) => weight);
  const bases = Object.values(model.bases);
  if (noise === 0 && model.pulse.length === 1 && [...weights, ...bases].every(Number.isInteger)) return 1;

  const signal = Math.max(...bases.map(Math.abs)) + MOST_BITS_PER_TERM * sumOfSizes(weights);
  const range = Math.max(LEAST_RANGE, signal) + NOISE_RANGE * noise;
  let scale = model.steps;
  while (scale * range > 0x7fff) scale /= 2;
  return scale;
}
