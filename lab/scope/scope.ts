// The scope: any trace of an experiment at any zoom, and the code behind each sample.
// A worker makes the waveforms and hands them over, so that views of them need no waiting.
import { upTo } from '../../common/arrays.ts';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { type Range, splitRange } from '../../common/range.ts';
import { signalOf, type Term } from '../../emulator/tracing/terms.ts';
import { type Experiment, hasGroups } from '../core/experiment.ts';
import type { Watch } from '../core/pace.ts';
import { memoryLimit } from '../platform/memory.ts';
import { Draws, FIXED_GROUP, RANDOM_GROUP } from '../victim/draws.ts';
import type { CallResult } from '../victim/results.ts';
import type { Job } from '../workers/job.ts';
import type { Held } from '../workers/remote.ts';
import { type Span, spansIn } from './calls.ts';
import type { Fork } from './divergence.ts';
import type { Execution, Inspection } from './inspector.ts';
import { type Pyramid, type View, viewOf } from './pyramid.ts';
import type { Direction, Stride } from './steps.ts';
import type * as tasks from './tasks.ts';

export type { Direction, Execution, Span, Stride, Term, View };

/** More would overflow a sum of 16-bit samples, and show nothing new. */
export const MOST_AVERAGED = 50_000;
export const MOST_OVERLAID = 32;
const USUAL_COLUMNS = 2048;

export interface Waveform {
  readonly sampleCount: number;
  /** The least and the greatest sample in each of about `columns` columns at most. */
  view: (range?: Range, columns?: number) => View;
  /** In leaked bits. */
  valueAt: (position: number) => number;
}

export interface Sample extends Inspection {
  position: number;
  /** In leaked bits. It is the sum of the terms. */
  value: number;
}

/** Positions and ranges are in samples. */
export interface Trace extends Waveform, Readonly<Omit<tasks.Indexed, 'calls'>> {
  readonly index: number;
  /** The window's first cycle, counted from the start of the call. */
  readonly firstCycle: number;
  /** The core's cycle in sample 0. */
  readonly origin: number;
  /** Its input and output, or how it crashed. */
  readonly call: CallResult;
  /** How many functions are running at once, at most. */
  readonly callDepth: number;
  /** The calls that reach into the range, outermost first. Neighbours under a column wide are merged. */
  calls: (range?: Range, columns?: number) => Span[];
  sampleAt: (position: number) => Promise<Sample>;
  /** Stretches under a column apart are joined. */
  samplesOfLine: (file: string, line: number, range?: Range, columns?: number) => Promise<Range[]>;
  /** The first sample of the next instruction or line, or of the one before. Null at either end. */
  step: (position: number, stride: Stride, direction: Direction) => Promise<number | null>;
  /** Where its faults lead the call off the path that it would have taken, in or out of the window. */
  fork: () => Promise<Fork | null>;
}

/** It is also its own trace 0. */
export interface Scope extends Trace {
  trace: (index: number, watch?: Watch) => Promise<Trace>;
  /** The first `count` traces. */
  overlay: (count: number, watch?: Watch) => Promise<Waveform[]>;
  mean: (count: number, watch?: Watch) => Promise<Waveform>;
  /** One trace's moving average over `width` samples, which shows what the extremes of a long trace hide. */
  smoothed: (index: number, width: number, watch?: Watch) => Promise<Waveform>;
  difference: (index: number, less: number, watch?: Watch) => Promise<Waveform>;
  /** Among the first `count` traces, the mean of the fixed group less that of the random one. */
  groupDifference: (count: number, watch?: Watch) => Promise<Waveform>;
}

function checkWithin(value: number, least: number, most: number, what: string): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new UserError(`${what} must be a whole number from ${formatCount(least)} to ${formatCount(most)}.`);
}

function waveformOf(pyramid: Pyramid): Waveform {
  const sampleCount = pyramid.samples.length;
  return {
    sampleCount,
    view: (range = { from: 0, to: sampleCount }, columns = USUAL_COLUMNS) => viewOf(pyramid, range, columns),
    valueAt: (position) => (pyramid.samples[position] ?? NaN) / pyramid.scale,
  };
}

/** The first position at which two waveforms differ, or one has ended. Null if they are the same. */
export function firstDifference(one: Waveform, other: Waveform): number | null {
  const length = Math.min(one.sampleCount, other.sampleCount);
  for (let position = 0; position < length; position++)
    if (one.valueAt(position) !== other.valueAt(position)) return position;
  return one.sampleCount === other.sampleCount ? null : length;
}

const PROGRESS_MS = 100;
const CYCLES_PER_TASK = 2 ** 22;
const MOST_TRACES_PER_TASK = 128;

/** The numbers of the traces whose mean is taken, and of those whose mean is taken from it. */
type Sides = [number[], number[]];

/** The scope's place on a worker. */
class Link {
  private readonly station: Held<tasks.Station>;
  private averageCount = 0;

  constructor(
    job: Job,
    private readonly experiment: Experiment,
  ) {
    this.station = job.nextWorker().hold<typeof tasks>('scope').openStation(experiment);
  }

  /** Runs a task that is number `done` of `total`. */
  private async watched<Result>(
    { report, signal }: Watch,
    [done, total]: [number, number],
    start: () => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    let isOver = false;
    const tell = (fraction: number): void => {
      if (!isOver) report?.((done + fraction) / total);
    };
    const ask = (): void => void this.station.progress().then(tell, () => undefined);
    const timer = report && setInterval(ask, PROGRESS_MS);
    tell(0);
    try {
      return await start();
    } finally {
      isOver = true;
      clearInterval(timer);
    }
  }

  checkIndex(index: number): void {
    checkWithin(index, 0, this.experiment.traces - 1, 'The number of a trace');
  }

  async waveform(index: number, watch: Watch, total: number): Promise<Waveform> {
    const { pyramid } = await this.watched(watch, [index, total], () => this.station.record(index));
    return waveformOf(pyramid);
  }

  async smoothed(index: number, width: number, watch: Watch): Promise<Waveform> {
    this.checkIndex(index);
    return waveformOf(await this.watched(watch, [0, 1], () => this.station.smooth(index, width)));
  }

  async trace(index: number, watch: Watch): Promise<Trace> {
    const { station } = this;
    this.checkIndex(index);
    const { pyramid, call } = await this.watched(watch, [0, 2], () => station.record(index));
    const { calls, ...rest } = await this.watched(watch, [1, 2], () => station.index(index));
    const waveform = waveformOf(pyramid);
    const whole = { from: 0, to: waveform.sampleCount };
    const checkPosition = (position: number): void => checkWithin(position, 0, whole.to - 1, 'A position');
    return {
      ...waveform,
      ...rest,
      index,
      call,
      firstCycle: call.recorded.from,
      origin: call.recorded.from + rest.lateness,
      fork: () => station.fork(index),
      callDepth: calls.rows.length,
      calls: (range = whole, columns = USUAL_COLUMNS) =>
        spansIn(calls, range, (Math.min(range.to, whole.to) - range.from) / columns),
      async sampleAt(position) {
        checkPosition(position);
        const { terms, ...inspection } = await station.inspect(index, position);
        const value = waveform.valueAt(position);
        const rounding = value - signalOf(terms);
        if (rounding !== 0) terms.push({ name: 'rounding', value: rounding });
        return { ...inspection, position, value, terms };
      },
      samplesOfLine: (file, line, range = whole, columns = USUAL_COLUMNS) =>
        station.samplesOfLine(index, { file, line }, range, columns),
      async step(position, stride, direction) {
        checkPosition(position);
        return station.step(index, position, stride, direction);
      },
    };
  }

  /** A call takes about `cycles`. */
  async average(sides: Sides, cycles: number, watch: Watch): Promise<Waveform> {
    const { station } = this;
    const average = this.averageCount++;
    const size = Math.min(MOST_TRACES_PER_TASK, Math.ceil(CYCLES_PER_TASK / cycles));
    const tasks = ([0, 1] as const).flatMap((side) =>
      Array.from(splitRange({ from: 0, to: sides[side].length }, size), ({ from, to }) => {
        return () => station.addToAverage(average, side, sides[side].slice(from, to));
      }),
    );
    try {
      for (const [done, task] of tasks.entries()) await this.watched(watch, [done, tasks.length], task);
      return waveformOf(await station.readAverage(average));
    } finally {
      station.dropAverage(average).catch(() => undefined);
    }
  }
}

function groupsOf(experiment: Experiment, count: number): Sides {
  if (!hasGroups(experiment))
    throw new UserError('These traces are not split into a fixed and a random group.');
  const draws = new Draws(experiment);
  const groups: Sides = [[], []];
  for (const index of upTo(count)) groups[draws.forCall(index).group]?.push(index);
  if (groups.some((group) => group.length === 0))
    throw new UserError('These traces all fell in one group. Take more of them.');
  return [groups[FIXED_GROUP], groups[RANDOM_GROUP]];
}

/** Bytes to a sample, with its share of the pyramid. */
const TRACE_BYTES = 2.3;
const MEAN_BYTES = 8.6;
const DIFFERENCE_BYTES = 12.6;

/** Makes trace 0. The worker lets go when the job ends. */
export async function openScope(job: Job, experiment: Experiment, opening: Watch = {}): Promise<Scope> {
  const link = new Link(job, experiment);
  const first = await link.trace(0, opening);

  const checkCount = (count: number, most: number): void =>
    checkWithin(count, 1, Math.min(most, experiment.traces), 'The number of traces');
  const checkRoom = (bytesPerSample: number, remedy: string): void => {
    const { bytes, name } = memoryLimit();
    if (bytesPerSample * first.sampleCount > bytes)
      throw new UserError(`That would take more memory than the ${name}. Choose ${remedy}.`);
  };
  const average = (sides: Sides, watch: Watch): Promise<Waveform> => {
    checkRoom(sides[1].length > 0 ? DIFFERENCE_BYTES : MEAN_BYTES, 'a shorter window');
    return link.average(sides, first.call.cycles, watch);
  };

  return {
    ...first,
    trace: async (index, watch = {}) => (index === 0 ? first : link.trace(index, watch)),
    async overlay(count, watch = {}) {
      checkCount(count, MOST_OVERLAID);
      checkRoom(count * TRACE_BYTES, 'fewer traces or a shorter window');
      const waveforms: Waveform[] = [first];
      for (let index = 1; index < count; index++) waveforms.push(await link.waveform(index, watch, count));
      return waveforms;
    },
    async mean(count, watch = {}) {
      checkCount(count, MOST_AVERAGED);
      return average([upTo(count), []], watch);
    },
    async smoothed(index, width, watch = {}) {
      checkWithin(width, 1, MOST_AVERAGED, 'The number of samples');
      checkRoom(MEAN_BYTES, 'a shorter window');
      return link.smoothed(index, width, watch);
    },
    async difference(index, less, watch = {}) {
      for (const each of [index, less]) link.checkIndex(each);
      return average([[index], [less]], watch);
    },
    async groupDifference(count, watch = {}) {
      checkCount(count, MOST_AVERAGED);
      return average(groupsOf(experiment, count), watch);
    },
  };
}
