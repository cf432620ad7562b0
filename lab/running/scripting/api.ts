// All that an attack script can use, in the page and in Node alike. This file imports nothing, so that the build can
// publish it as the library's types.

/** An array of numbers, of any kind. */
export type Numbers = ArrayLike<number>;

/** Byte values; or their hex; or, for a PIN, its digits as text. */
export type Bytes = ArrayLike<number> | string;

/** One measured call. */
export interface Trace {
  /** In leaked bits, or in a file's own unit. */
  samples: Float32Array;
  input: Uint8Array;
  output: Uint8Array;
}

/** Consecutive traces. Each array has a row for each, end to end. */
export interface Batch {
  count: number;
  /** The samples in a row. A shorter trace is padded with zeros. */
  width: number;
  samples: Int16Array | Float32Array | Float64Array;
  inputs: Uint8Array;
  outputs: Uint8Array;
}

export interface AttackResult {
  /** Its best answer, in hex. */
  key: string | null;
  /** True only if the key was checked against public data. */
  confirmed: boolean;
  traces: number;
  explanation: string;
}

/** `bits` are those of a curve's scalar, from its highest 1 down. */
export type AnswerForm = 'key' | 'last round key' | 'bits';

/** What an attacker has: traces, and unless they are from a file, the device itself. */
export interface Bench {
  /** How many traces there are. In the page, a script may also make this many calls. */
  readonly count: number;
  /** The samples in the first. */
  readonly samples: number;
  /** The bytes that are known of each trace. */
  readonly inputSize: number;
  readonly outputSize: number;
  /** The modelled cycles of the device's first call, or 0 for a file. */
  readonly cycles: number;
  /** Sample units to a leaked bit in `batches`, or 1 if that is not known. */
  readonly scale: number;
  /** So many traces from number `first` on. Unless told, all of them. */
  read(count?: number, first?: number): Promise<Trace[]>;
  /** All the traces, about a megabyte at a time. */
  batches(): AsyncIterable<Batch>;
  /** Calls the device with this input. `cycles` are the modelled cycles of the whole call. */
  call(input: Bytes): Promise<Trace & { cycles: number }>;
  /** A call with faults, such as `'skip@c:120'`, and with no trace. After a crash or a hang, the output is null. */
  glitch(input: Bytes, ...faults: string[]): Promise<{ output: Uint8Array | null; cycles: number }>;
  /** The same traces after some steps, such as `'crop:0:2000'` and `'align'`. */
  prepare(...steps: string[]): Promise<Bench>;
  /** By a name from `leaklab list`, with options such as `{ hypothesis: 'distance' }`. It uses all the traces. */
  attack(name: string, options?: Record<string, string>): Promise<AttackResult>;
  /** Gives the key, or a part of it with the rest left out or null. True if public data confirms the whole key. */
  handIn(
    answer: ArrayLike<number | boolean | null | undefined> | string,
    form?: AnswerForm,
  ): Promise<boolean>;
}

/** Each is a trace, or only its samples. A shorter one counts as zeros past its end. */
export type TraceList = readonly ({ samples: Numbers } | Numbers)[];

/** The guess at one key byte whose predictions fit best. */
export interface BestGuess {
  guess: number;
  /** The size of its greatest correlation, and the sample where that is. */
  score: number;
  position: number;
  /** The score of each of the 256 guesses. */
  scores: Float64Array;
}

export interface Tools {
  /** The AES S-box, and its inverse. */
  sbox: (byte: number) => number;
  invSbox: (byte: number) => number;
  /** How many bits are 1. */
  weight: (value: number | bigint) => number;
  /** In how many bits two values differ. */
  distance: (a: number | bigint, b: number | bigint) => number;
  /** Bit 0 is the lowest. */
  bit: (value: number | bigint, position: number) => number;
  hex: (bytes: Numbers | number) => string;
  /** Of numbers, a number. Of traces, their mean at each sample. */
  mean: { (numbers: Numbers): number; (traces: TraceList): Float64Array };
  /** At each sample, the first pile's mean less the second's. */
  difference: (first: TraceList, second: TraceList) => Float64Array;
  /** At each sample, Welch's t of the first pile against the second. */
  tTest: (first: TraceList, second: TraceList) => Float64Array;
  /** Pearson's correlation: of two lists of numbers; or at each sample, of traces with a prediction for each. */
  correlate: {
    (numbers: Numbers, predictions: Numbers): number;
    (traces: TraceList, predictions: Numbers): Float64Array;
  };
  /** Correlates every guess at each key byte with every sample. `predict` gets the known byte at the same place. */
  cpa: (
    traces: readonly { samples: Numbers; input?: Numbers; output?: Numbers }[],
    predict: (known: number, guess: number) => number | boolean,
    known?: 'input' | 'output',
  ) => BestGuess[];
  /** The value that is furthest from 0: where it is, and its size. */
  peak: (values: Numbers) => { position: number; height: number };
  /** The mean of the `width` samples around each sample. */
  smooth: (samples: Numbers, width: number) => Float32Array;
}

export interface PlotOptions {
  title?: string;
  /** The names of the axes. */
  x?: string;
  y?: string;
  /** Draws dots in place of a line. */
  dots?: boolean;
}

/** Draws a list of numbers or a trace; or up to four of them by name, as in `{ before, after }`. */
export type Plot = (
  values: Numbers | { samples: Numbers } | Record<string, Numbers | { samples: Numbers }>,
  options?: PlotOptions,
) => void;
