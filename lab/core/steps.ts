// The steps that attacks yield. A page draws each by its `view`.

/** Where an attack stands after some traces. */
export interface AttackStep {
  traces: number;
  /** Its best answer. */
  key: Uint8Array | null;
  /** True only if the key was checked against public data. */
  confirmed: boolean;
  /** There was nothing to check it against, so it may be right or wrong. */
  isUnchecked?: boolean;
  /** Whether it reached its aim, where that is not a key. */
  success?: boolean;
  /** What was found, or why nothing was. */
  explanation: string;
  /** The evidence as a table, such as a row for each key byte. */
  findings: Record<string, string | number | boolean>[];
  /** The owner's message, decrypted with the key, if one was intercepted. */
  message: Uint8Array | null;
}

/** The last trace taken, in leaked bits, and its input. */
export interface Latest {
  samples: Float32Array;
  input: Uint8Array;
}

/** The guesses at one byte or digit. The arrays of scores run parallel to the step's `values`. */
export interface GuessPart {
  /** Larger is better. */
  scores: Float64Array;
  /** The scores with their signs, where the score is a statistic's size. */
  heights: Float64Array;
  /** Natural logarithms, up to a constant. They add across parts, and so rank whole keys. */
  logLikelihoods: Float64Array;
  /**
   * Where those do not show what chance gives: the log-likelihoods of many straight-line fits, nearly all of
   * them wrong, to judge the best one by.
   */
  fits?: Float64Array;
  /** The sample that gave each guess its score. */
  positions: Float64Array;
  /** The values that share the highest score, positive heights first. None if nothing varies. */
  leaders: number[];
  /** Whether chance does not explain that score. */
  isAboveNoise: boolean;
  /** It is above the noise, and one guess has it alone. */
  standsOut: boolean;
  /** The samples that were combined to give the leader's score, where it took several. */
  points?: number[];
  /** When watched: the first leader's signed statistic at each sample. */
  curve?: Float64Array;
  /** When watched: that leader's predictions beside its best sample, for the first traces. */
  scatter?: { predicted: Float32Array; measured: Float32Array };
}

export interface GuessesStep extends AttackStep {
  view: 'guesses';
  /** The title of the scores' axis, with its unit. */
  scoreName: string;
  /** One sentence each: what is guessed, and what a guess predicts. */
  guessed: string;
  predicted: string;
  /** The score that chance explains, if the attack has such a limit. */
  noiseBand: number | null;
  /** What the parts are bytes of. */
  target: 'key' | 'last-round-key';
  /** The leaders' round key, if that is the target and there is one. */
  roundKey: Uint8Array | null;
  /** The byte values that are guessed. */
  values: number[];
  parts: GuessPart[];
  latest: Latest;
}

export const UNKNOWN_BIT = -1;

/** What an attack measured, as points to plot. Each belongs to a class, such as the bit that it was read as. */
export interface Evidence {
  title: string;
  /** The axes' titles, with their units. */
  xName: string;
  yName: string;
  x: Float64Array;
  y: Float64Array;
  /** Each point's index in `classNames`. */
  classes: Uint8Array;
  classNames: string[];
  /** What the x-axis covers, where that is more than the points so far. */
  xRange?: [number, number];
  /** A level of y that parts the classes, if there is one. */
  threshold: number | null;
}

/** An attack on the secret scalar of a curve. */
export interface ScalarStep extends AttackStep {
  view: 'scalar';
  /** What `traces` counts. */
  spent: 'traces' | 'calls' | 'tokens';
  /** One sentence each: what is done or guessed, and what that predicts. */
  guessed: string;
  predicted: string;
  /** By position, the lowest first: 0, 1 or UNKNOWN_BIT. */
  bits: Int8Array;
  evidence: Evidence[];
  /** From 0 to 1. */
  progress: number;
}

/** An attack on a secret that comes out word by word, such as a pairing's point or a garbling's offset. */
export interface PointStep
  extends AttackStep, Pick<ScalarStep, 'spent' | 'guessed' | 'predicted' | 'evidence' | 'progress'> {
  view: 'point';
  /** What it is after, in hex. A word that is not known yet is null. */
  secrets: { name: string; words: (string | null)[] }[];
  /** A tag for a message that the device never saw. With only a file, there is no verifier to offer it to. */
  forgery?: { message: string; tag: Uint8Array; accepted: boolean | null };
  /** The key in an intercepted ciphertext. */
  decapsulated?: Uint8Array;
}
