// Runs the same analysis on one subject or two, in step. It keeps every frame, so that going back costs
// nothing, and tells its listeners of each change.
import type { Analysis } from '../../core/analysis.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { AnalysisRequest } from '../../core/setup.ts';
import { type Target, withProgress } from '../../core/target.ts';
import { thinned } from '../../statistics/thinning.ts';
import type { FileSettings } from '../../traces/file-target.ts';
import { type Preview, previewOf } from '../../traces/prepare/preview.ts';
import type { TraceSet } from '../../traces/trace-set.ts';
import type { Job } from '../../workers/job.ts';
import type { Pool } from '../../workers/pool.ts';
import { checkRequest, type Frame, runAnalysis, SCOPE } from '../analyses.ts';
import { ownAttack } from '../scripting/analysis.ts';
import type { Sandbox } from '../scripting/host.ts';
import { type Opened, openSubject } from '../subjects.ts';

/** A device's experiment, or the user's traces. */
export interface Side {
  title: string;
  experiment?: Experiment;
  /** Only where there is no experiment. */
  files?: { set: TraceSet; settings: FileSettings };
  /** The most that will be taken. */
  traceCount: number;
  frames: Frame[];
  /** Known once its target is open. */
  cycles?: number;
  sampleCount?: number;
  /** In leaked bits, and `thinned`. */
  firstTrace?: Float32Array;
  preview?: Preview;
  ciphertext?: Uint8Array;
}

export interface PlaybackState<Shown extends Side = Side> {
  sides: Shown[];
  /** The steps taken, and how many of those are shown. A side that ended early has fewer frames. */
  taken: number;
  shown: number;
  finished: boolean;
  activity: 'idle' | 'stepping' | 'running';
  /** Of the whole analysis, from 0 to 1. */
  progress: number;
  /** The most faulted calls that a side has made, with those of the step under way. It lags a little. */
  shots?: number;
  error?: Error;
}

export interface PlaybackOptions {
  /** Turns the set-up's typed prediction into a table. */
  tabulate?: (source: string, signal: AbortSignal) => Promise<Float64Array>;
  /** Gives the place where the set-up's script runs. */
  openSandbox?: (signal: AbortSignal) => Promise<Sandbox>;
  mostSteps?: number;
  /** Ends once every key is confirmed, even if the set-up names a number of traces. */
  untilConfirmed?: boolean;
}

/** What stands for the code that the user typed. */
export interface Typed {
  prediction?: Float64Array;
  sandbox?: Sandbox;
}

export function frameAt({ frames }: Side, shown: number): Frame | undefined {
  return frames[Math.min(shown, frames.length) - 1];
}

/** The frames of one more step; or none, when every side has ended. */
type Stepper = AsyncGenerator<(Frame | undefined)[], void>;

const SHOTS_TOLD_EVERY_MS = 200;

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function firstTraceOf(target: Target): Promise<Pick<Side, 'sampleCount' | 'firstTrace'>> {
  for await (const { samples } of target.capture({ from: 0, to: 1 })) {
    const firstTrace = Float32Array.from(thinned(samples), (sample) => sample / target.scale);
    return { sampleCount: samples.length, firstTrace };
  }
  return {};
}

/** Of a frame that says how far it is. The others go by the traces that they have taken. */
function progressOf(frame?: Frame): number | undefined {
  if (frame?.view === 'success') return frame.runsDone / frame.runsTotal;
  return frame && 'progress' in frame ? frame.progress : undefined;
}

export class Playback<Shown extends Side = Side, Asked extends AnalysisRequest = AnalysisRequest> {
  readonly analysis: Analysis;
  state: PlaybackState<Shown>;
  private readonly listeners = new Set<() => void>();
  /** The next step is always under way, so that the end is known as soon as it is reached. */
  private work?: { job: Job; stepper: Stepper; next: ReturnType<Stepper['next']> };
  /** Stands for the latest Step or Run. An earlier one that finds it changed gives up. */
  private command = {};
  /** Jobs whose workers died. Another has taken the place of each. */
  private readonly lost = new WeakSet<Job>();

  /** Throws if the set-up is not one that can be run. */
  constructor(
    protected readonly pool: Pool,
    readonly setup: Asked,
    sides: Shown[],
    protected readonly options: PlaybackOptions = {},
  ) {
    this.analysis = checkRequest(setup);
    this.state = { sides, taken: 0, shown: 0, finished: !this.isRunnable, activity: 'idle', progress: 0 };
  }

  get isRunnable(): boolean {
    return this.analysis.name !== SCOPE.name;
  }

  get isScripted(): boolean {
    return this.analysis.name === ownAttack.name;
  }

  protected openSubject(job: Job, { experiment, files }: Shown): Promise<Opened> {
    return openSubject(
      job,
      files ?? { experiment: experiment as Experiment },
      this.analysis,
      this.setup.prepare,
    );
  }

  protected framesOf(job: Job, opened: Opened, typed: Typed): AsyncGenerator<Frame, void> {
    return runAnalysis(job, this.setup, opened, { pace: 'watched', ...typed, namesInstructions: true });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private update(changes: Partial<PlaybackState<Shown>>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  private async openSide(
    job: Job,
    side: Shown,
    index: number,
    typed: Typed,
  ): Promise<AsyncGenerator<Frame, void>> {
    const { analysis, setup } = this;
    const opened = await this.openSubject(job, side);
    const { target, raw, experiment } = opened;
    const known = {
      experiment,
      traceCount: target.traceCount,
      cycles: target.cycles,
      ciphertext: target.intercept?.ciphertext,
      ...(analysis.takesNoTraces ? {} : await firstTraceOf(target)),
      preview: setup.prepare && !analysis.active ? await previewOf(raw, target) : undefined,
    };
    this.update({ sides: this.state.sides.map((each, at) => (at === index ? { ...each, ...known } : each)) });
    const report = (traces: number): void => {
      if (progressOf(this.state.sides[index]?.frames[0]) !== undefined) return;
      this.update({ progress: Math.max(this.state.progress, traces / target.traceCount) });
    };
    let shots = 0;
    let told = 0;
    const onShot = (): void => {
      if (++shots <= (this.state.shots ?? 0) || Date.now() - told < SHOTS_TOLD_EVERY_MS) return;
      told = Date.now();
      this.update({ shots });
    };
    return this.framesOf(job, { ...opened, target: withProgress(target, report, onShot) }, typed);
  }

  /** After a Cancel or the loss of a worker it starts again, and passes in silence over the steps that are already known. */
  private async *steps(job: Job, known: number): Stepper {
    const { prediction: source = null, traces = null } = this.setup;
    const { untilConfirmed = traces === null } = this.options;
    const prediction = source === null ? undefined : await this.options.tabulate?.(source, job.signal);
    const sandbox = this.isScripted ? await this.options.openSandbox?.(job.signal) : undefined;
    const sides = await Promise.all(
      this.state.sides.map((side, index) => this.openSide(job, side, index, { prediction, sandbox })),
    );
    for (let count = 1; count <= (this.options.mostSteps ?? Infinity); count++) {
      const frames = await Promise.all(sides.map(async (side) => (await side.next()).value ?? undefined));
      if (frames.every((frame) => !frame)) return;
      if (count > known) yield frames;
      if (untilConfirmed && frames.every((frame) => !frame || ('confirmed' in frame && frame.confirmed)))
        return;
    }
  }

  private prefetch(job: Job, stepper: Stepper): NonNullable<Playback['work']> {
    const work = (this.work = { job, stepper, next: stepper.next() });
    const end = (changes: Partial<PlaybackState<Shown>>): void => {
      if (this.work !== work) return;
      this.release();
      this.update(changes);
    };
    work.next.then(
      ({ done }) => done && end({ finished: true, progress: 1 }),
      (error: unknown) => end({ error: error as Error, finished: true }),
    );
    return work;
  }

  /** Puts the devices on the workers, and takes their first traces. */
  open(): void {
    if (this.work || this.state.finished) return;
    // A script's steps go by the clock, so it cannot work its way back to one. It starts afresh.
    if (this.isScripted && this.state.taken > 0) this.forget();
    const job = this.pool.startJob(() => {
      this.lost.add(job);
      this.release();
      this.open();
    });
    this.prefetch(job, this.steps(job, this.state.taken));
  }

  /** Shows one more step. False if there is none, or if another command came meanwhile. */
  private async advance(command: object): Promise<boolean> {
    if (this.state.shown === this.state.taken) {
      this.open();
      const { work } = this;
      const frames = (await work?.next.catch(() => undefined))?.value;
      if (!work || this.command !== command) return false;
      if (this.lost.has(work.job)) return this.advance(command);
      if (!frames) return false;
      const sides = this.state.sides.map((side, index) => ({
        ...side,
        frames: side.frames.concat(frames[index] ?? []),
      }));
      const told = frames.flatMap((frame) => progressOf(frame) ?? []);
      this.state = {
        ...this.state,
        sides,
        taken: this.state.taken + 1,
        progress: told.length > 0 ? Math.min(...told) : this.state.progress,
      };
      this.prefetch(work.job, work.stepper);
    }
    this.update({ shown: this.state.shown + 1 });
    return true;
  }

  private async perform(
    activity: 'stepping' | 'running',
    act: (command: object) => Promise<unknown>,
  ): Promise<void> {
    const command = (this.command = {});
    this.update({ activity });
    await act(command);
    if (this.command === command) this.update({ activity: 'idle' });
  }

  step(): Promise<void> {
    return this.perform('stepping', (command) => this.advance(command));
  }

  /** Steps to the end, showing each step for at least `dwell` milliseconds. */
  run(dwell = 0): Promise<void> {
    return this.perform('running', async (command) => {
      while (this.command === command && (await this.advance(command))) await pause(dwell);
    });
  }

  pause(): void {
    this.command = {};
    this.update({ activity: 'idle' });
  }

  back(): void {
    this.pause();
    this.update({ shown: Math.max(0, this.state.shown - 1) });
  }

  private release(): void {
    this.work?.job.end();
    this.work = undefined;
  }

  /** Frees the workers at once. The steps taken stay, and Step or Run goes on from there. */
  cancel(): void {
    this.release();
    this.pause();
  }

  private forget(): void {
    const sides = this.state.sides.map((side) => ({ ...side, frames: [] }));
    this.update({
      sides,
      taken: 0,
      shown: 0,
      finished: !this.isRunnable,
      progress: 0,
      shots: 0,
      error: undefined,
    });
  }

  reset(): void {
    this.cancel();
    this.forget();
    this.open();
  }
}
