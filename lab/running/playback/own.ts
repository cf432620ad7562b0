// An analysis of the user's own firmware, or of their own traces.
import { type Attack, ATTACKS } from '../../core/attack.ts';
import type { Bench } from '../../core/target.ts';
import { findDevice } from '../../core/device.ts';
import { defineExperiment, type Experiment, type Settings } from '../../core/experiment.ts';
import type { Brief } from '../../core/setup.ts';
import { benchOver, type FileSettings } from '../../traces/file-target.ts';
import { assumedMeta } from '../../traces/tables/meta.ts';
import type { TraceSet } from '../../traces/trace-set.ts';
import { firstTraces } from '../../traces/prepare/prepare.ts';
import { meanOf } from '../../traces/prepare/signal.ts';
import { openDeviceBench } from '../../victim/device-target.ts';
import type { Job, Pool } from '../../workers/pool.ts';
import type { Workers } from '../../workers/subjob.ts';
import { Playback, type PlaybackOptions, type Subject } from './playback.ts';

/** Just under what CPA on 16 bytes fits in the memory of one analysis. */
const MOST_AES_SAMPLES = 32_000;

/** Firmware has no known windows. Where a whole call of AES is too long to attack, this takes its start or its end. */
export async function openFirmwareBench(
  job: Workers,
  experiment: Experiment,
  file: Uint8Array | undefined,
  attack?: Attack,
): Promise<{ bench: Bench; experiment: Experiment }> {
  const bench = await openDeviceBench(job, experiment, file);
  const isTooLong = file && experiment.window === null && bench.sampleCount > MOST_AES_SAMPLES;
  if (!isTooLong || !attack?.part || attack.active || !attack.fits(findDevice('aes/plain')))
    return { bench, experiment };
  const from = attack.part === 'end' ? bench.sampleCount - MOST_AES_SAMPLES : 0;
  const narrowed = { ...experiment, window: `${from}:${from + MOST_AES_SAMPLES}` };
  return { bench: await openDeviceBench(job, narrowed, file), experiment: narrowed };
}

/** Only the mean of a file's first trace says how large a leaked bit is in it. LeakLab's own scales are powers of two. */
async function scaleBeside(bench: Bench): Promise<number | undefined> {
  const twin = await bench.study?.({ functions: [] });
  if (!twin) return undefined;
  const [first = []] = await firstTraces(bench, 1);
  const scale = (meanOf(first) * twin.scale) / meanOf(twin.samples);
  const round = 2 ** Math.round(Math.log2(scale));
  return scale > 0 ? (Math.abs(round / scale - 1) < 0.1 ? round : scale) : undefined;
}

/** A set that does not name its device holds whatever the attack expects. */
export async function openSetBench(
  job: Workers,
  set: TraceSet,
  settings: FileSettings,
  attack?: Attack,
): Promise<Bench> {
  const isNamed = (settings.meta?.device ?? set.meta.device) !== undefined;
  const assumed = attack && !isNamed ? assumedMeta(attack, set.roles.inputs?.width ?? 0) : {};
  const meta = { ...assumed, ...settings.meta };
  const bench = benchOver(set, { ...settings, meta }, job);
  if (!attack || set.meta.scale !== undefined) return bench;
  return benchOver(set, { ...settings, meta: { ...meta, scale: await scaleBeside(bench) } }, job);
}

const attackIn = ({ analysis }: Brief): Attack | undefined => ATTACKS.find(({ name }) => name === analysis);

export class FirmwarePlayback extends Playback<Subject & { experiment: Experiment }> {
  constructor(
    pool: Pool,
    brief: Brief,
    title: string,
    file: Uint8Array,
    settings: Settings,
    options?: PlaybackOptions,
  ) {
    super(
      pool,
      brief,
      (analysis) => {
        const { inputs, traces } = analysis.needs(brief);
        const experiment = defineExperiment({ ...settings, inputs, traces: brief.traces ?? traces });
        return [{ title, experiment, file, traceCount: experiment.traces, frames: [] }];
      },
      options,
    );
  }

  protected async openBench(
    job: Job,
    { experiment, file }: Subject & { experiment: Experiment },
  ): Promise<{ bench: Bench; experiment: Experiment }> {
    if (!this.analysis.takesNoTraces) return openFirmwareBench(job, experiment, file, attackIn(this.setup));
    return { bench: await openDeviceBench(job, { ...experiment, window: '0:1' }, file), experiment };
  }
}

export class SetPlayback extends Playback {
  constructor(
    pool: Pool,
    brief: Brief,
    title: string,
    private readonly set: TraceSet,
    private readonly settings: FileSettings,
    options?: PlaybackOptions,
  ) {
    const traceCount = Math.min(set.roles.traces.count, brief.traces ?? Infinity);
    super(pool, brief, () => [{ title, traceCount, frames: [] }], options);
  }

  protected async openBench(job: Job): Promise<{ bench: Bench }> {
    const settings = { ...this.settings, traces: this.setup.traces ?? undefined };
    return { bench: await openSetBench(job, this.set, settings, attackIn(this.setup)) };
  }
}
