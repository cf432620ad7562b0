import type { Range } from '../../common/range.ts';
import type { FaultOutcome, SweepResult } from '../../lab/evaluation/sweep/sweep.ts';
import type { Theme } from '../ui/theme.ts';
import type { Capture } from './capture.ts';
import type { Flag } from './flags.ts';

/** All that is on the screen. Positions are in samples. */
export interface Scene {
  capture: Capture;
  viewport: Range;
  hasRibbon: boolean;
  cursor: number | null;
  selection: Range | null;
  /** The samples of a line of C. */
  marks: Range[];
  flags: Flag[];
  /** Only on a fault map. */
  lanes?: Lanes;
  theme: Theme;
}

export interface Mark {
  position: number;
  /** Its place among the tries. */
  index: number;
  outcome: FaultOutcome;
}

export interface Lanes {
  /** In order of time. */
  marks: Mark[];
  counts?: SweepResult['counts'];
  chosen?: Mark;
}
