import type { PairsResult } from './pairs.ts';

/** What one set of traces says by itself. */
export interface SetResult {
  traces: number;
  maxT: number;
  /** The samples past the threshold, and those past the customary 4.5. */
  crossings: number;
  customaryCrossings: number;
}

export interface TvlaResult {
  traces: number;
  /**
   * Welch's t at each sample: fixed against random. Of two sets, what both bear out.
   * At order 2 it is that of the sample's strongest test, alone or in any pair.
   */
  t: Float64Array;
  /** The greatest size of t, and its sample. */
  maxT: number;
  position: number;
  threshold: number;
  leaks: boolean;
  leakingSamples: number;
  /** A group has too few traces for anything to be said. */
  isTooFew: boolean;
  sets: SetResult[];
  /** Only at order 2. */
  pairs?: PairsResult;
  explanation: string;
}
