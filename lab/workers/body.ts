// What a worker does, in a browser and in Node alike.
import type { Range } from '../../common/range.ts';
import {
  type Centres,
  Correlation,
  Covariance,
  type Hypothesis,
  Overwriting,
  type Traces,
  Welch,
} from '../../wasm/analysis/kernels.ts';
import { type Axes, PairBlock } from '../../wasm/analysis/pairs.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Batch, Cut, Plan } from '../core/target.ts';
import { profile } from '../evaluation/costs/profile.ts';
import { evaluatingTasks } from '../evaluation/tasks.ts';
import { loadModule } from '../platform/binaries.ts';
import { discard, limitMemory } from '../platform/memory.ts';
import { scopeTasks } from '../scope/tasks.ts';
import { LimbSearch, type Products } from '../statistics/limbs.ts';
import type { Hdf5File, Selection } from '../traces/formats/hdf5-library.ts';
import { type Transform, transformBatch } from '../traces/prepare/transform.ts';
import type { Order } from '../victim/injector.ts';
import { Recorder, type Work } from '../victim/recorder.ts';
import { rehearse, study } from '../victim/rehearse.ts';
import { Rig } from '../victim/rig.ts';
import { survey } from '../victim/survey.ts';
import { answerCalls, Cancellation, type Endpoint } from './protocol.ts';

/** Names something that a worker holds for a job. */
export interface Handle {
  job: number;
  id: number;
}

/** The longest that a worker goes without reading its messages. */
const ATTENTION_MS = 50;

const jobs = new Map<number, Map<number, object>>();
let queue: Promise<unknown> = Promise.resolve();
let lastAttention = 0;

async function attend(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  lastAttention = performance.now();
}

function holdingsOf(job: number): Map<number, object> {
  const holdings = jobs.get(job);
  if (!holdings) throw new Cancellation();
  return holdings;
}

/** Tasks run one at a time and in the order they came, as they share what a job holds. */
function inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(async () => {
    if (performance.now() - lastAttention > ATTENTION_MS) await attend();
    return task();
  });
  queue = result.catch(() => undefined);
  return result;
}

function create({ job, id }: Handle, make: () => Promise<object>): Promise<void> {
  if (!jobs.has(job)) jobs.set(job, new Map());
  return inTurn(async () => {
    holdingsOf(job).set(id, await make());
  });
}

/** `task` states the type of what the handle names. */
function use<Result>({ job, id }: Handle, task: (held: never) => Result | Promise<Result>): Promise<Result> {
  return inTurn(() => task(holdingsOf(job).get(id) as never));
}

async function finish<Result>({ job }: Handle, work: Work<Result>): Promise<Result> {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - lastAttention > ATTENTION_MS) await attend();
    holdingsOf(job);
  }
}

/** It is 4 MB. */
const hdf5 = (): Promise<typeof import('../traces/formats/hdf5-library.ts')> =>
  import('../traces/formats/hdf5-library.ts');

const tasks = {
  limitMemory,

  /** Acts at once, and so shows that the worker is alive. */
  ping: (): void => undefined,

  /** Acts at once. The job's tasks, running or waiting, fail. */
  endJob(job: number): void {
    jobs.delete(job);
  },

  /** Drops one thing, once the tasks before have used it. */
  release: ({ job, id }: Handle) =>
    inTurn(() => {
      jobs.get(job)?.delete(id);
    }),

  openRig: (handle: Handle, experiment: Experiment, firmware?: Uint8Array) =>
    create(handle, async () => new Recorder(await Rig.open(experiment, firmware))),
  countCycles: (handle: Handle) =>
    use(handle, (recorder: Recorder) => finish(handle, recorder.countCycles())),
  measure: (handle: Handle, range: Range, stopsEarly?: boolean) =>
    use(handle, (recorder: Recorder) => finish(handle, recorder.measure(range, stopsEarly))),
  call: (handle: Handle, index: number, input: Uint8Array, kept?: Uint8Array[], enough?: number) =>
    use(handle, (recorder: Recorder) => finish(handle, recorder.call(index, input, kept, enough))),
  interrupt: (handle: Handle, index: number, cut: Cut, kept?: Uint8Array[]) =>
    use(handle, (recorder: Recorder) => finish(handle, recorder.interrupt(index, cut, kept))),
  fire: (handle: Handle, orders: Order[]) =>
    use(handle, ({ injector }: Recorder) => finish(handle, injector.fireAll(orders))),
  survey: (handle: Handle) => use(handle, ({ rig }: Recorder) => finish(handle, survey(rig))),
  rehearse: (handle: Handle, functions: string[], most: number) =>
    use(handle, ({ rig }: Recorder) => finish(handle, rehearse(rig, functions, most))),
  study: (handle: Handle, plan: Plan) =>
    use(handle, (recorder: Recorder) => finish(handle, study(recorder, plan))),
  profile: (handle: Handle, sized: boolean) =>
    use(handle, ({ rig }: Recorder) => finish(handle, profile(rig, sized))),

  openCorrelation: (handle: Handle, partCount: number) =>
    create(handle, async () => new Correlation(await loadModule('analysis'), partCount)),
  openWelch: (handle: Handle, order: 1 | 2, setCount?: number) =>
    create(handle, async () => new Welch(await loadModule('analysis'), order, setCount)),
  openCovariance: (handle: Handle, sampleCount: number) =>
    create(handle, async () => new Covariance(await loadModule('analysis'), sampleCount)),
  add: (handle: Handle, traces: Traces, labels: Uint8Array) =>
    use(handle, (statistic: Correlation | Covariance | Overwriting) => {
      statistic.add(traces, labels);
      discard(traces.samples);
    }),
  addToWelch: (handle: Handle, traces: Traces, groups: Uint8Array, samples?: Range) =>
    use(handle, (welch: Welch) => {
      welch.add(traces, groups, samples);
      discard(traces.samples);
    }),
  peaks: (handle: Handle, part: number, hypothesis: Hypothesis) =>
    use(handle, (correlation: Correlation) => correlation.peaks(part, hypothesis)),
  curve: (handle: Handle, part: number, hypothesis: Hypothesis, guess: number) =>
    use(handle, (correlation: Correlation) => correlation.curve(part, hypothesis, guess)),
  openOverwriting: (handle: Handle, partCount: number, box: Uint8Array) =>
    create(handle, async () => new Overwriting(await loadModule('analysis'), partCount, box)),
  overwritingPeaks: (handle: Handle, part: number) => use(handle, (sums: Overwriting) => sums.peaks(part)),
  overwritingCurve: (handle: Handle, part: number, guess: number) =>
    use(handle, (sums: Overwriting) => sums.curve(part, guess)),
  variances: (handle: Handle) => use(handle, (correlation: Correlation) => correlation.variances()),
  snr: (handle: Handle, part: number) => use(handle, (correlation: Correlation) => correlation.snr(part)),
  moments: (handle: Handle) => use(handle, (covariance: Covariance) => covariance.values()),
  tValues: (handle: Handle, set?: number, range?: Range) =>
    use(handle, (welch: Welch) => welch.values(set, range)),
  groupMeans: (handle: Handle, group: number) => use(handle, (welch: Welch) => welch.means(group)),
  groupDeviations: (handle: Handle, group: number) => use(handle, (welch: Welch) => welch.deviations(group)),
  openPairs: (handle: Handle, setCount: number) =>
    create(handle, async () => new PairBlock(await loadModule('analysis'), setCount)),
  beginPairs: (handle: Handle, centres: Axes<Centres>[], isDiagonal: boolean) =>
    use(handle, (block: PairBlock) => block.begin(centres, isDiagonal)),
  addToPairs: (handle: Handle, rows: Traces, columns: Traces, groups: Uint8Array) =>
    use(handle, (block: PairBlock) => {
      block.add({ rows, columns }, groups);
      discard(rows.samples);
      discard(columns.samples);
    }),
  finishPairs: (handle: Handle, threshold: number) =>
    use(handle, (block: PairBlock) => block.finish(threshold)),
  openLimbSearch: (handle: Handle, products: Products) =>
    create(handle, async () => new LimbSearch(await loadModule('analysis'), products)),
  extendLimbs: (handle: Handle) => use(handle, (search: LimbSearch) => finish(handle, search.extend())),

  async transform(handle: Handle, batch: Batch, transform: Transform) {
    if (!jobs.has(handle.job)) jobs.set(handle.job, new Map());
    return inTurn(async () => finish(handle, await transformBatch(batch, transform)));
  },

  /** These hold nothing, so a file stays open to any job. */
  listHdf5: (file: Hdf5File) => inTurn(async () => (await hdf5()).listDataSets(file)),
  readHdf5: (file: Hdf5File, selections: Selection[]) =>
    inTurn(async () => (await hdf5()).readSelections(file, selections)),

  ...evaluatingTasks({ create, use, finish }),
  ...scopeTasks({ create, use, finish }),
};

export type Tasks = typeof tasks;

export function serve(endpoint: Endpoint): void {
  answerCalls(endpoint, tasks);
}
