// What the commands that run an analysis share: its options as flags, and the run itself.
import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { ATTACKS } from '../../lab/catalogue.ts';
import type { Analysis, Attack } from '../../lab/core/analysis.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { lastOf, type Pace } from '../../lab/core/pace.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { findAnalysis, type Frame, needsOf, needsTarget, runAnalysis } from '../../lab/running/analyses.ts';
import type { Opened } from '../../lab/running/subjects.ts';
import { openNpy } from '../../lab/traces/formats/npy.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { openSource } from './disk.ts';
import { progressInPercent } from './report.ts';
import { findExperiment, type Named, openNamed, showingProgress, type SubjectOptions } from './subject.ts';

export type AnalysisOptions = SubjectOptions & { prediction?: string } & Record<string, unknown>;

const optionNamesOf = (analyses: Analysis[]): Set<string> =>
  new Set(analyses.flatMap(({ options }) => Object.keys(options)));

/** A flag for each option of these analyses. Where they mean different things by one, its help says which means what. */
export function addOptionsOf(command: Command, ...analyses: Analysis[]): Command {
  for (const name of optionNamesOf(analyses)) {
    const uses = analyses.flatMap(({ name: owner, options }) =>
      options[name] ? { owner, ...options[name] } : [],
    );
    const helps = [...new Set(uses.map(({ help }) => help))];
    const described = helps.map((help) => {
      const owners = uses.filter((use) => use.help === help).map(({ owner }) => owner);
      return helps.length > 1 ? `for ${owners.join(', ')}: ${help}` : help;
    });
    const values = new Set(uses.flatMap((use) => use.placeholder ?? use.values));
    const flag = new Option(`--${name} <${[...values].join('|')}>`, described.join('; '));
    if (uses.some(({ isRepeatable }) => isRepeatable))
      flag.argParser((text, earlier?: string) => (earlier === undefined ? text : `${earlier}\n${text}`));
    command.addOption(flag);
  }
  if (analyses.some(({ takesPrediction }) => takesPrediction))
    command.option(
      '--prediction <file>',
      'your own prediction for cpa: a 256 x 256 .npy table, indexed [input, guess]',
    );
  return command;
}

/** `offered` are the analyses whose options the command has. */
export function requestFor(
  name: string,
  given: AnalysisOptions,
  offered = [findAnalysis(name)],
): AnalysisRequest {
  const texts = [...optionNamesOf(offered)].flatMap((option): [string, string][] =>
    typeof given[option] === 'string' ? [[option, given[option]]] : [],
  );
  return {
    analysis: name,
    options: Object.fromEntries(texts),
    input: given.input,
    traces: given.traces,
    prepare: given.prepare,
  };
}

async function readPrediction(path: string): Promise<Float64Array> {
  const array = await openNpy(openSource(path));
  if (array.count !== 256 || array.width !== 256) {
    throw new UserError(
      `${path} must be a table of 256 x 256, indexed [input, guess], but it is ${array.count} x ${array.width}.`,
    );
  }
  return Float64Array.from(await array.read({ from: 0, to: 256 }));
}

export async function predictionFor(
  { name, takesPrediction }: Attack,
  path?: string,
): Promise<Float64Array | undefined> {
  if (path === undefined) return undefined;
  if (!takesPrediction) throw new UserError(`${name} has no option "prediction".`);
  return readPrediction(path);
}

/** The user's own firmware may be anything, so every attack is let at it. */
export function checkFits(attack: Attack, { device }: Experiment): void {
  if (device.own || attack.fits(device)) return;
  const others = ATTACKS.filter((other) => other.fits(device)).map(({ name }) => name);
  const instead = others.length > 0 ? `Choose from ${others.join(', ')}` : 'No attack does';
  throw new UserError(`${attack.name} does not fit ${device.name}. ${instead}.`);
}

interface Running<Shown extends Frame> {
  /** Unless told, all the traces in one step. */
  pace?: Pace;
  prediction?: Float64Array;
  namesInstructions?: boolean;
  onFrame?: (frame: Shown) => void;
}

/** Runs the analysis to its end on workers of its own, and gives its last frame. */
export function analyse<Shown extends Frame>(
  request: AnalysisRequest,
  named: Named,
  options: SubjectOptions,
  { onFrame, ...running }: Running<Shown> = {},
): Promise<Shown> {
  const analysis = findAnalysis(request.analysis);
  return withJob(options.workers, async (job) => {
    async function run(opened: Partial<Opened>): Promise<Shown> {
      const frames = runAnalysis(job, request, opened, { pace: 'all', ...running }) as AsyncIterable<Shown>;
      return lastOf(frames, onFrame);
    }
    if (!needsTarget(analysis)) return run(named as { experiment: Experiment });
    const opened = await openNamed(job, named, options, analysis);
    return showingProgress(opened.target, (target) => run({ ...opened, target }));
  });
}

interface Analysed<Shown extends Frame> {
  frame: Shown;
  experiment: Experiment;
}

/** As `analyse`, for an analysis on a device whose frames say how far they are. */
export async function analyseDevice<Shown extends Frame & { progress: number }>(
  request: AnalysisRequest,
  device: string,
  options: SubjectOptions,
): Promise<Analysed<Shown>> {
  const experiment = await findExperiment(device, options, needsOf(request));
  const progress = progressInPercent();
  const onFrame = (frame: Shown): void => progress.update(frame.progress);
  const frame = await analyse(request, { experiment }, options, { onFrame }).finally(progress.clear);
  return { frame, experiment };
}
