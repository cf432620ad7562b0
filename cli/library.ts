// LeakLab for Node scripts. Its types need only those of scripting/api.ts, so that the build can publish the two.
import { UserError } from '../common/errors.ts';
import { toHex } from '../common/hex.ts';
import { findAttack } from '../lab/catalogue.ts';
import type { Analysis } from '../lab/core/analysis.ts';
import { lastOf } from '../lab/core/pace.ts';
import type { Target } from '../lab/core/target.ts';
import { requireEvidence } from '../lab/evaluation/taint/evidence.ts';
import { leakageTest } from '../lab/evaluation/tvla/analysis.ts';
import type { TvlaFrame } from '../lab/evaluation/tvla/run.ts';
import { type Frame, runAnalysis } from '../lab/running/analyses.ts';
import type { AttackFrame } from '../lab/running/frames.ts';
import { describeExperiment } from '../lab/running/description.ts';
import { confirmAnswer } from '../lab/running/scripting/answers.ts';
import type { Bench, Plot, Tools } from '../lab/running/scripting/api.ts';
import { callsOn, factsOf } from '../lab/running/scripting/backend.ts';
import { benchOver } from '../lab/running/scripting/bench.ts';
import { toolsFrom } from '../lab/running/scripting/tools.ts';
import type { Opened } from '../lab/running/subjects.ts';
import { exportFormatOf, exportTraces } from '../lab/traces/export/export.ts';
import { metaAfter } from '../lab/traces/tables/meta.ts';
import type { Job } from '../lab/workers/job.ts';
import { Pool } from '../lab/workers/pool.ts';
import { checkArgument } from './library-arguments.ts';
import { plotAsText, SUPPLIES } from './library-tools.ts';
import { saveFile } from './support/disk.ts';
import { findCaptureSubject, type Named, openNamed, type SubjectOptions } from './support/subject.ts';

export type * from '../lab/running/scripting/api.ts';

const tools = toolsFrom(SUPPLIES);
export const sbox: Tools['sbox'] = tools.sbox;
export const invSbox: Tools['invSbox'] = tools.invSbox;
export const weight: Tools['weight'] = tools.weight;
export const distance: Tools['distance'] = tools.distance;
export const bit: Tools['bit'] = tools.bit;
export const hex: Tools['hex'] = tools.hex;
export const mean: Tools['mean'] = tools.mean;
export const difference: Tools['difference'] = tools.difference;
export const tTest: Tools['tTest'] = tools.tTest;
export const correlate: Tools['correlate'] = tools.correlate;
export const cpa: Tools['cpa'] = tools.cpa;
export const peak: Tools['peak'] = tools.peak;
export const smooth: Tools['smooth'] = tools.smooth;

/** In Node, it prints a line of bars. */
export const plot: Plot = plotAsText;

/** Each means what the command's option of that name does. */
export interface CaptureOptions {
  /** How many. Unless told, 1,000. */
  traces?: number;
  /** Mixes a fixed input with random ones, for `tvla`. */
  tvla?: boolean;
  switches?: Record<string, string>;
  /** Unless told, the device's own, or the one that your ELF file was built for. */
  cpu?: 'm0' | 'm3' | 'm4';
  /** In hex. Without it, the seed picks one. */
  key?: string;
  /** In hex: the fixed input. */
  input?: string;
  model?: 'weight' | 'distance' | 'bench';
  /** A standard deviation, in leaked bits. */
  noise?: number;
  jitter?: number;
  /** A function's name, or `FROM:TO` in modelled cycles. */
  window?: string;
  /** Unless told, a fresh one, so that nobody can guess the key; or 1, if `key` is given. */
  seed?: number;
  /** A call has hung after this many instructions. */
  limit?: number;
  /** Faults in every measured call, such as `['skip@i:120']`. */
  fault?: string[];
  faultJitter?: number;
  faultSuccess?: number;
  /** For your own firmware, such as `['set_key(key:16)', 'encrypt(input:16)']`. */
  calls?: string[];
  stubs?: string[];
  regions?: string[];
  symbols?: string[];
  base?: string;
}

/** What a file does not say for itself. Each means what the command's option of that name does. */
export interface OpenOptions {
  decimal?: 'point' | 'comma';
  /** Such as `['int16:5000', 'plain.bin=uint8:16']`. */
  raw?: string[];
}

export interface LeakageResult {
  leaks: boolean;
  maxT: number;
  threshold: number;
  /** Welch's t at each sample. At order 2, that of its strongest test, alone or in any pair. */
  t: Float64Array;
  /** Only at order 2. Unless `status` is `tested`, a pass says nothing of pairs of samples. */
  pairs?: {
    status: 'tested' | 'pending' | 'needs-window' | 'too-few-traces';
    total: number;
    tested: number;
    leaking: number;
    strongest: { t: number; samples: [number, number] }[];
  };
  explanation: string;
}

/** A set of traces, with all that a script in the page has of it. They are made or read as they are needed. */
export interface Traces extends Bench {
  /** Of a capture: the seed that repeats it. It is as secret as the key. */
  readonly seed?: number;
  /** In hex, once `handIn` has confirmed one. */
  readonly confirmedKey?: string;
  prepare(...steps: string[]): Promise<Traces>;
  /** It rejects if there are too few traces, or if the firmware never read its secret: neither is a pass. */
  tvla(order?: 1 | 2): Promise<LeakageResult>;
  /** As .npz, .trs or .csv, by the name's ending. The file holds neither key nor seed, and cannot be one that the set is read from. */
  save(path: string): Promise<void>;
}

/** A mistake rejects with an Error whose name is `UserError`, and whose message gives the cause. */
export interface Lab {
  /** `device` is a name from `leaklab list`, or the path of your firmware. */
  capture(device: string, options?: CaptureOptions): Promise<Traces>;
  /** One set in any format that LeakLab reads, or traces, inputs and outputs. `use` is as `{ inputs: 'data[0:16]' }`. */
  open(paths: string | string[], use?: Record<string, string>, options?: OpenOptions): Promise<Traces>;
  /** Stops the workers. Until then, Node does not exit. Afterwards, the lab and its sets reject all use. */
  close(): void;
}

/** What a set shares with those that are prepared from it. */
interface Root {
  /** A device's calls follow one another, so the workers keep it from the first call until the lab is closed. */
  openDevice: () => Promise<Target>;
  confirmedKey?: string;
}

function rootOf(startJob: () => Job, named: Named, options: SubjectOptions): Root {
  let opening: Promise<Opened> | undefined;
  return {
    async openDevice() {
      opening ??= openNamed(startJob(), named, options, undefined, () => undefined);
      return (await opening).raw;
    },
  };
}

/** Any other use opens the target in a job of its own, so that the workers keep nothing between them. */
async function tracesOf(
  startJob: () => Job,
  named: Named,
  options: SubjectOptions,
  root = rootOf(startJob, named, options),
): Promise<Traces> {
  const open = (job: Job, analysis?: Analysis): ReturnType<typeof openNamed> =>
    openNamed(job, named, options, analysis, () => undefined);
  async function using<Result>(work: (job: Job) => Promise<Result>): Promise<Result> {
    const job = startJob();
    try {
      return await work(job);
    } finally {
      job.end();
    }
  }
  function lastFrame(analysis: Analysis, given: Record<string, string>): Promise<Frame> {
    const request = { analysis: analysis.name, options: given };
    return using(async (job) =>
      lastOf(runAnalysis(job, request, await open(job, analysis), { pace: 'all' })),
    );
  }
  function metaOf({ target, raw, experiment, meta = {} }: Awaited<ReturnType<typeof open>>): object {
    if (!experiment) return metaAfter(meta, target, target !== raw);
    if (target !== raw) return { model: experiment.model.name, scale: target.scale };
    return describeExperiment(experiment, target.scale, false, target.publicKey);
  }

  const { target: first, experiment } = await using(open);
  const device = experiment?.device ?? first.label?.device;
  const bench = benchOver({
    facts: factsOf(first, device),
    ...callsOn(root.openDevice),
    async *capture(range) {
      const job = startJob();
      try {
        yield* (await open(job)).target.capture(range);
      } finally {
        job.end();
      }
    },
    async attack(name, given) {
      const { key, confirmed, traces, explanation } = (await lastFrame(
        findAttack(name),
        given,
      )) as AttackFrame;
      return { key: key && toHex(key), confirmed, traces, explanation };
    },
    async handIn(parts, form) {
      const key = await using(async (job) => confirmAnswer((await open(job)).raw, { parts, form }, device));
      if (key) root.confirmedKey = toHex(key);
      return key !== null;
    },
    prepare: (steps) =>
      tracesOf(startJob, named, { ...options, prepare: [...(options.prepare ?? []), ...steps] }, root),
  });
  return {
    ...bench,
    seed: 'files' in named ? undefined : named.experiment.seed,
    get confirmedKey() {
      return root.confirmedKey;
    },
    async tvla(order = 1) {
      checkArgument('order', order);
      const frame = (await lastFrame(leakageTest, { order: String(order) })) as TvlaFrame;
      requireEvidence(frame);
      const { leaks, maxT, threshold, t, pairs, explanation } = frame;
      return { leaks, maxT, threshold, t, pairs, explanation };
    },
    async save(path) {
      checkArgument('path', path);
      const format = exportFormatOf(path);
      // The set's files are opened again in here, and so cannot be the one that is replaced.
      await saveFile(
        path,
        (draft) =>
          using(async (job) => {
            const opened = await open(job);
            return exportTraces(opened.target, metaOf(opened), format, draft);
          }),
        {
          mayHaveBeenRead: true,
        },
      );
    },
  };
}

/** Without `workers`, it takes one for each core, up to 8. No result depends on how many there are. */
export function openLab(labOptions: { workers?: number } = {}): Lab {
  checkArgument('lab options', labOptions);
  const pool = new Pool(labOptions.workers);
  let closed: UserError | undefined;
  function startJob(): Job {
    if (closed) throw closed;
    return pool.startJob();
  }
  const paired = (values: Record<string, string>): string[] =>
    Object.entries(values).map((pair) => pair.join('='));
  return {
    async capture(device, given = {}) {
      checkArgument('device', device);
      checkArgument('capture options', given);
      const { tvla: isTest, switches = {}, calls, stubs, regions, symbols, ...rest } = given;
      const options = {
        ...rest,
        set: paired(switches),
        call: calls,
        stub: stubs,
        region: regions,
        symbol: symbols,
      };
      const defaults = isTest
        ? ({ inputs: 'fixed-vs-random', part: 'core' } as const)
        : ({ inputs: rest.input === undefined ? 'random' : 'fixed', part: 'start' } as const);
      return tracesOf(startJob, await findCaptureSubject(device, options, defaults, () => undefined), {});
    },
    async open(paths, use = {}, options = {}) {
      const files = [paths].flat();
      checkArgument('paths', files);
      checkArgument('roles', use);
      checkArgument('open options', options);
      return tracesOf(startJob, { files }, { ...options, use: paired(use) });
    },
    close() {
      closed = new UserError('This lab has been closed. Call close() only after the last use of its traces.');
      pool.close(closed);
    },
  };
}
