import type { Analysis } from '../core/analysis.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Chosen } from '../core/options.ts';
import type { Pace } from '../core/pace.ts';
import type { AnalysisRequest } from '../core/setup.ts';
import type { Target } from '../core/target.ts';
import type { Job } from '../workers/job.ts';

/** `Own` is the type of the analysis's descriptor. */
interface Context<Own extends Analysis> {
  job: Job;
  request: AnalysisRequest;
  options: Chosen<Own['options']>;
  pace: Pace;
  prediction?: Float64Array;
}

/** What a test of traces is given. Traces from a file have no experiment. */
export interface TraceContext<Own extends Analysis = Analysis> extends Context<Own> {
  target: Target;
  experiment?: Experiment;
  /** The experiment again, if its cycles are the samples and the caller wants the instructions behind them. */
  traceable?: Experiment;
}

/** What an active test is given. Unlike an attack, it may know the key. */
export interface DeviceContext<Own extends Analysis = Analysis> extends Context<Own> {
  experiment: Experiment;
}
