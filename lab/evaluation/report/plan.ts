// What a report is asked for, and what its checks share.
import type { SecretArgument } from '../../../emulator/taint/secrets.ts';
import type { LeakageModel } from '../../../emulator/tracing/models.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Job } from '../../workers/job.ts';
import type { Allowances } from '../taint/allowances.ts';
import type { Location } from '../taint/locations.ts';
import type { Sources } from './sources.ts';

export const CHECKS = ['tvla', 'constant-time', 'sweep'] as const;
export type Check = (typeof CHECKS)[number];

export interface ReportPlan {
  name: string;
  /** Its window is the leakage test's. The other two checks take the whole call. */
  experiment: Experiment;
  sources: Sources;
  /** Unless told: all, but the sweep only if there is a goal, or the call is found to be a check. */
  checks?: Check[];
  /** Unless told: every secret, and every preset model with its own jitter. The experiment's two are not used. */
  varied?: SecretArgument;
  models?: LeakageModel[];
  jitter?: number;
  order?: 1 | 2;
  goal?: string;
  kind?: string;
  /** In the notation of `--allow`. */
  allow?: string[];
}

/** A line of C, or an instruction that has none. */
export type Where = Location & { source: string | null };

export interface Section {
  passed: boolean;
  explanation: string;
}

export interface Reporting {
  job: Job;
  plan: ReportPlan;
  allowances: Allowances;
  /** Adds the text of its line. */
  withSource: <Found extends Pick<Location, 'file' | 'line'>>(
    found: Found,
  ) => Found & { source: string | null };
  /** Hears how far the check is, from 0 to 1. */
  tell: (fraction: number) => void;
}
