// A trial under way. Each stage adds to what is known, and tells the listener.
import type { Experiment } from '../../core/experiment.ts';
import { type Setup, withOriginal } from '../../core/setup.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { findAnalysis } from '../analyses.ts';
import { compileDevice, withImage } from '../images.ts';
import { sideOf } from '../playback/comparison.ts';
import { Recent } from '../recent.ts';
import { experimentsOf } from '../setups.ts';
import { runCheck } from './checks.ts';
import { findingsOf } from './findings.ts';
import { type Contenders, type Made, testResults } from './results.ts';
import type * as tasks from './tasks.ts';
import type { Check, LineFinding, Outcome, Trial, TrialOptions } from './types.ts';

/** The user edits and tries again and again beside one original, which need not be attacked each time. */
const originalOutcomes = new Recent<Outcome>(3);

/** The start of a curve's loop, with its first few bits, shows what the rest would. */
const WITNESSED_CYCLES = 2 ** 19;

/** A check can make frames faster than a page draws them, and drawing each would only delay the verdict. */
const FRAME_MS = 400;

export class Proceedings {
  trial: Trial = { stage: 'compiling', progress: 0, diagnostics: [], checks: [], findings: [] };
  /** The calls of the test of results, once the code has passed that. */
  made: Made[] = [];
  private limit?: number;
  readonly setup: Setup;

  constructor(
    readonly job: Job,
    setup: Setup,
    private readonly options: TrialOptions,
    private readonly report: (trial: Trial) => void,
  ) {
    this.setup = withOriginal(setup);
  }

  update(changes: Partial<Trial>): void {
    this.trial = { ...this.trial, ...changes };
    this.report(this.trial);
  }

  addFindings(findings: LineFinding[]): void {
    this.update({ findings: [...this.trial.findings, ...findings] });
  }

  /** The set-up's experiments, with their images. */
  async contendersIn(setup: Setup): Promise<Contenders> {
    const experiments: Experiment[] = [];
    for (const experiment of experimentsOf(setup)) experiments.push(await withImage(this.job, experiment));
    const edited = experiments.pop() as Experiment;
    return { edited: { ...edited, limit: this.limit ?? edited.limit }, original: experiments[0] };
  }

  /** Whether there is an image. */
  async compile(): Promise<boolean> {
    this.update({ stage: 'compiling', progress: 0 });
    const compilation = await compileDevice(
      this.job,
      experimentsOf(this.setup).at(-1) as Experiment,
      (share) =>
        this.update(share < 1 ? { stage: 'fetching', progress: share } : { stage: 'compiling', progress: 0 }),
    );
    this.update(compilation);
    return compilation.elf !== undefined;
  }

  /** Whether the results are right. */
  async test(): Promise<boolean> {
    const { job, setup, options } = this;
    this.update({ stage: 'testing', progress: 0 });
    const contenders = await this.contendersIn(setup);
    if (options.reference) {
      const devices = [options.reference, ...setup.devices.slice(-1)];
      contenders.reference = (await this.contendersIn({ ...setup, devices })).original;
    }
    const {
      results,
      price,
      made = [],
      limit,
    } = await inSubjob(job, (subjob) => testResults(subjob, contenders, options));
    this.made = made;
    this.limit = limit;
    this.update({ results, price, findings: results.failure?.finding ? [results.failure.finding] : [] });
    return results.isRight;
  }

  /** The test that finds the lines on which an attack lives, where the attack itself names no instruction. */
  private async witnessTo({ side }: Outcome, setup: Setup): Promise<Partial<Setup> | undefined> {
    const view = side.frames[0]?.view;
    if (view === 'timing') return { analysis: 'constant-time' };
    if (view === 'glitch') return { analysis: 'sweep', options: { kind: setup.options.effect ?? 'skip' } };
    if (view !== 'scalar' || findAnalysis(setup.analysis).active) return undefined;
    const { window } = await this.job.run<typeof tasks>('running/workshop').mapCall(side.experiment, 0);
    const to = Math.min(window.to, window.from + WITNESSED_CYCLES);
    return { analysis: 'constant-time', options: { vary: 'key' }, window: `${window.from}:${to}` };
  }

  /** The lines behind an outcome of the code in this set-up. */
  async linesBehind(outcome: Outcome, setup: Setup): Promise<LineFinding[]> {
    const changes = outcome.status === 'broken' && (await this.witnessTo(outcome, setup));
    if (!changes) return findingsOf(outcome);
    const witness = {
      ...setup,
      options: {},
      traces: null,
      window: null,
      prepare: [],
      faults: [],
      ...changes,
    };
    return findingsOf(await runCheck(this.job, witness, (await this.contendersIn(witness)).edited));
  }

  /** Runs the set-up's analysis on the code, and on the original too if it `compares`. */
  async check(setup: Setup, compares = true): Promise<Check & { edited: Outcome }> {
    const { job } = this;
    const { isWatched } = this.options;
    const { edited, original } = await this.contendersIn(setup);
    const earlier = this.trial.checks;
    let check: Check = { title: findAnalysis(setup.analysis).title, setup };
    const progress = { original: 1, edited: 0 };

    const run = async (
      role: 'original' | 'edited',
      experiment: Experiment,
      known?: Outcome,
    ): Promise<Outcome> => {
      const report = (outcome: Outcome, share: number): void => {
        check = { ...check, [role]: outcome };
        progress[role] = share;
        this.update({
          stage: 'checking',
          progress: Math.min(...Object.values(progress)),
          checks: [...earlier, check],
        });
      };
      report({ status: 'running', explanation: '', side: sideOf(experiment) }, 0);
      const outcome = known ?? (await runCheck(job, setup, experiment, { isWatched, report }));
      report(outcome, 1);
      return outcome;
    };
    const name = JSON.stringify([{ ...setup, devices: setup.devices[0] }, original?.key, isWatched]);
    const [ofOriginal, ofCode] = await Promise.all([
      original && compares ? run('original', original, originalOutcomes.get(name)) : undefined,
      run('edited', edited),
    ]);
    if (ofOriginal && ofOriginal.status !== 'untested') originalOutcomes.set(name, ofOriginal);
    return { ...check, edited: ofCode };
  }

  /** Changes what the latest check says of the code, where a closer look has shown more. */
  overrule(edited: Outcome): void {
    const { checks } = this.trial;
    this.update({ checks: checks.with(-1, { ...(checks.at(-1) as Check), edited }) });
  }
}

/** Yields the trial when `conduct` has changed it, and last with the stage `done`. */
export async function* proceed(
  job: Job,
  setup: Setup,
  options: TrialOptions,
  conduct: (proceedings: Proceedings) => Promise<Partial<Trial>>,
): AsyncGenerator<Trial, void> {
  const subjob = job.startSubjob();
  let wake = (): void => undefined;
  try {
    const proceedings = new Proceedings(subjob, setup, options, () => wake());
    const ending = conduct(proceedings);
    for (let shown; ;) {
      const isChanged = proceedings.trial !== shown;
      const change = new Promise<void>((resolve) => (isChanged ? resolve() : (wake = resolve)));
      const last = await Promise.race([ending, change]);
      shown = proceedings.trial;
      yield last ? { ...shown, ...last, stage: 'done', progress: 1 } : shown;
      if (last) return;
      if (shown.stage === 'checking')
        await Promise.race([ending, new Promise((resolve) => setTimeout(resolve, FRAME_MS))]);
    }
  } finally {
    subjob.end();
  }
}
