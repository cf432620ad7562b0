// The leakage presets. None is fitted to a real chip: see docs/reference/leakage.md.

/** In the order of `Term` and `Unit` in native/probe/probe.h. */
export const TERMS = ['weight', 'distance', 'operandBus', 'memoryBus'] as const;
export const UNITS = ['idle', 'alu', 'multiplier', 'load', 'store', 'branch'] as const;

export type TermName = (typeof TERMS)[number];

export const TERM_TITLES: Record<TermName, string> = {
  weight: 'value',
  distance: 'register overwritten',
  operandBus: 'operand bus',
  memoryBus: 'memory bus',
};

/** Weights and bases are whole numbers, in units of which `unitsPerBit` make one leaked bit. */
export interface LeakageModel {
  summary: string;
  unitsPerBit: number;
  /** What one bit of each term adds to a sample. */
  weights: Record<(typeof TERMS)[number], number>;
  /** What each part of the core draws in a cycle, whatever its data. */
  bases: Record<(typeof UNITS)[number], number>;
  /** Whether the instrument has a low-pass filter. */
  filters: boolean;
  /** The steps of its converter to a leaked bit, if they are coarse enough to matter. */
  steps?: number;
  /** The cycles by which its trigger may be late, unless the experiment says otherwise. */
  jitter: number;
}

function basesIn(unitsPerBit: number): LeakageModel['bases'] {
  const bits = { idle: 2, alu: 4, multiplier: 10, load: 7, store: 8, branch: 5 };
  for (const unit of UNITS) bits[unit] *= unitsPerBit;
  return bits;
}

const IDEAL = { unitsPerBit: 1, bases: basesIn(1), filters: false, jitter: 0 };

export const MODELS = {
  weight: {
    ...IDEAL,
    summary: 'the bits that are set in each result and each stored value',
    weights: { weight: 1, distance: 0, operandBus: 0, memoryBus: 0 },
  },
  distance: {
    ...IDEAL,
    summary: 'the bits that flip when a register is overwritten',
    weights: { weight: 0, distance: 1, operandBus: 0, memoryBus: 0 },
  },
  bench: {
    summary: 'results, registers and buses together, seen through an oscilloscope',
    unitsPerBit: 4,
    weights: { weight: 4, distance: 2, operandBus: 1, memoryBus: 3 },
    bases: basesIn(4),
    filters: true,
    steps: 4,
    jitter: 1,
  },
} satisfies Record<string, LeakageModel>;

export type ModelName = keyof typeof MODELS;
export const MODEL_NAMES = Object.keys(MODELS) as [ModelName, ...ModelName[]];

/** In leaked bits. With more, samples would not fit in 16 bits. */
export const MOST_NOISE = 1000;

/** The sample units to a leaked bit: as fine as fits, or 1 when every sample is a whole number. */
export function sampleScale(model: LeakageModel, noise: number): number {
  if (model.steps) return model.steps;
  if (noise === 0) return 1;
  const greatest = 100 + 4.5 * noise;
  return Math.min(64, 2 ** Math.floor(Math.log2(0x7fff / greatest)));
}
