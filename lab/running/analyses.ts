// Every analysis, and the one way to run any of them.
import { UserError } from '../../common/errors.ts';
import { findNamed } from '../../common/named.ts';
import { ATTACKS, loadRun, SYSTEM_ANALYSES } from '../catalogue.ts';
import { type Analysis, defineAnalysis, fixedIfGiven, isAttack } from '../core/analysis.ts';
import type { Part } from '../core/device.ts';
import type { Settings } from '../core/experiment.ts';
import { type Chosen, type Options, parseOptions } from '../core/options.ts';
import type { Pace } from '../core/pace.ts';
import type { AnalysisRequest } from '../core/setup.ts';
import { constantTime } from '../evaluation/constant-time/analysis.ts';
import type { ConstancyFrame } from '../evaluation/constant-time/check.ts';
import { cycleCount } from '../evaluation/cycles/analysis.ts';
import type { CyclesFrame } from '../evaluation/cycles/run.ts';
import { signalToNoise } from '../evaluation/snr/analysis.ts';
import type { SnrFrame } from '../evaluation/snr/run.ts';
import { faultSweep } from '../evaluation/sweep/analysis.ts';
import type { FaultsFrame } from '../evaluation/sweep/run.ts';
import { leakageTest } from '../evaluation/tvla/analysis.ts';
import type { TvlaFrame } from '../evaluation/tvla/run.ts';
import type { GarblingFrame } from '../systems/otp/analyses/garbling/run.ts';
import type { GameFrame } from '../systems/pairing/analyses/game/run.ts';
import type { Job } from '../workers/job.ts';
import { type AttackOrder, runAttack } from './attacking.ts';
import type { AttackFrame } from './frames.ts';
import { withImage } from './images.ts';
import { ownAttack } from './scripting/analysis.ts';
import type { ScriptFrame } from './scripting/frame.ts';
import type { Sandbox } from './scripting/host.ts';
import type { Opened } from './subjects.ts';
import { successRate } from './success-analysis.ts';
import type { SuccessFrame } from './success-rates.ts';

/** When watched, its curves over the samples are `thinned`. */
export type Frame =
  | AttackFrame
  | ScriptFrame
  | TvlaFrame
  | SnrFrame
  | SuccessFrame
  | FaultsFrame
  | GameFrame
  | GarblingFrame
  | ConstancyFrame
  | CyclesFrame;

type Run = (context: never) => AsyncGenerator<Frame, void>;

/** It is explored, not run, and so has no frames. */
export const SCOPE = defineAnalysis({
  name: 'trace',
  title: 'Scope and debugger',
  summary: 'look at traces, down to the instruction behind each sample',
  command: ['run'],
  fits: () => true,
  fitsAnyCode: true,
  active: true,
  takesInput: true,
  inputs: fixedIfGiven,
  options: {},
});

/** Those that belong to no system, each with its code. */
const TESTS = new Map<Analysis, () => Promise<{ run: Run }>>([
  [ownAttack, () => import('./script-run.ts')],
  [leakageTest, () => import('../evaluation/tvla/run.ts')],
  [signalToNoise, () => import('../evaluation/snr/run.ts')],
  [successRate, () => import('./success-rates.ts')],
  [constantTime, () => import('../evaluation/constant-time/run.ts')],
  [faultSweep, () => import('../evaluation/sweep/run.ts')],
  [cycleCount, () => import('../evaluation/cycles/run.ts')],
]);

export const ANALYSES: Analysis[] = [
  ...ATTACKS.toSorted((a, b) => a.name.localeCompare(b.name)),
  SCOPE,
  ...TESTS.keys(),
  ...SYSTEM_ANALYSES,
];

export function findAnalysis(name: string): Analysis {
  return findNamed(ANALYSES, name, 'attack or test');
}

/** The request's analysis, with the options and the defaults that it has for this request. */
export function analysisFor(request: AnalysisRequest): Analysis {
  const analysis = findAnalysis(request.analysis);
  return { ...analysis, ...analysis.adapt?.(request) };
}

/** Throws a UserError unless all that the request says suits its analysis. */
export function checkRequest(request: AnalysisRequest): Analysis & { chosen: Chosen<Options> } {
  const analysis = analysisFor(request);
  const { name, options, takesPrediction, active } = analysis;
  const chosen = parseOptions(name, options, request.options);
  if (typeof request.prediction === 'string' && !takesPrediction)
    throw new UserError(`${name} takes no typed prediction.`);
  if (request.prepare?.length && active)
    throw new UserError(`${name} does not work on a set of traces, so there is nothing to prepare.`);
  return { ...analysis, chosen };
}

/** What the analysis wants of a device, where the user does not say. */
export function needsOf(request: AnalysisRequest): Pick<Settings, 'inputs' | 'traces'> & { part?: Part } {
  const analysis = checkRequest(request);
  const inputs = analysis.inputs?.(analysis.chosen, typeof request.input === 'string');
  return { part: analysis.part, traces: analysis.traces, inputs };
}

export const needsTarget = (analysis: Analysis): boolean => isAttack(analysis) || !analysis.active;

interface Running {
  pace: Pace;
  isHurried?: boolean;
  /** The request's typed prediction, as a table. */
  prediction?: Float64Array;
  /** Where the request's script runs. Without one, a script is refused. */
  sandbox?: Sandbox;
  namesInstructions?: boolean;
}

/** `opened` may be only an experiment, for an analysis that needs no target. */
export async function* runAnalysis(
  job: Job,
  request: AnalysisRequest,
  opened: Partial<Opened>,
  { pace, isHurried, prediction, sandbox, namesInstructions }: Running,
): AsyncGenerator<Frame, void> {
  const { chosen: options } = checkRequest(request);
  const analysis = findAnalysis(request.analysis);
  const experiment = opened.experiment && (await withImage(job, opened.experiment));
  // Once samples have been moved, they are no longer the experiment's cycles.
  const traceable = namesInstructions && !request.prepare?.length ? experiment : undefined;
  const context = { ...opened, experiment, job, request, options, pace, prediction, sandbox, traceable };
  if (isAttack(analysis)) {
    yield* runAttack(analysis, { ...context, isHurried } as AttackOrder);
    return;
  }
  const run = (await TESTS.get(analysis)?.())?.run ?? ((await loadRun(analysis.name)) as Run);
  yield* run(context as never);
}
