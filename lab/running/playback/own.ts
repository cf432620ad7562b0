// An analysis of the user's own firmware, or of their own traces.
import { type Attack, ATTACKS } from '../../core/attack.ts';
import { findDevice } from '../../core/device.ts';
import { defineExperiment, type Experiment, type Settings } from '../../core/experiment.ts';
import type { AnalysisRequest } from '../../core/setup.ts';
import type { Target } from '../../core/target.ts';
import { type FileSettings, targetOver } from '../../traces/file-target.ts';
import { firstTraces } from '../../traces/prepare/prepare.ts';
import { meanOf } from '../../traces/prepare/signal.ts';
import { assumedMeta } from '../../traces/tables/meta.ts';
import type { TraceSet } from '../../traces/trace-set.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import type { Job, Pool } from '../../workers/pool.ts';
import type { Workers } from '../../workers/subjob.ts';
import { Playback, type PlaybackOptions, type Subject } from './playback.ts';

/** Just under what CPA on 16 bytes fits in the memory of one analysis. */
const MOST_AES_SAMPLES = 32_000;

/** Firmware has no known windows. Where a whole call of AES is too long to attack, this takes its start or its end. */
export async function openFirmwareTarget(
  job: Workers,
  experiment: Experiment,
  file: Uint8Array | undefined,
  attack?: Attack,
): Promise<{ target: Target; experiment: Experiment }> {
  const target = await openDeviceTarget(job, experiment, file);
  const isTooLong = file && experiment.window === null && target.sampleCount > MOST_AES_SAMPLES;
  if (!isTooLong || !attack?.part || attack.active || !attack.fits(findDevice('aes/plain')))
    return { target, experiment };
  const from = attack.part === 'end' ? target.sampleCount - MOST_AES_SAMPLES : 0;
  const narrowed = { ...experiment, window: `${from}:${from + MOST_AES_SAMPLES}` };
  return { target: await openDeviceTarget(job, narrowed, file), experiment: narrowed };
}

/** Only the mean of a file's first trace says how large a leaked bit is in it. LeakLab's own scales are powers of two. */
async function scaleBeside(target: Target): Promise<number | undefined> {
  const twin = await target.study?.({ functions: [] });
  if (!twin) return undefined;
  const [first = []] = await firstTraces(target, 1);
  const scale = (meanOf(first) * twin.scale) / meanOf(twin.samples);
  const round = 2 ** Math.round(Math.log2(scale));
  return scale > 0 ? (Math.abs(round / scale - 1) < 0.1 ? round : scale) : undefined;
}

/** A set that does not name its device holds whatever the attack expects. */
export async function openSetTarget(
  job: Workers,
  set: TraceSet,
  settings: FileSettings,
  attack?: Attack,
): Promise<Target> {
  const isNamed = (settings.meta?.device ?? set.meta.device) !== undefined;
  const assumed = attack && !isNamed ? assumedMeta(attack, set.roles.inputs?.width ?? 0) : {};
  const meta = { ...assumed, ...settings.meta };
  const target = targetOver(set, { ...settings, meta }, job);
  if (!attack || set.meta.scale !== undefined) return target;
  return targetOver(set, { ...settings, meta: { ...meta, scale: await scaleBeside(target) } }, job);
}

const attackIn = ({ analysis }: AnalysisRequest): Attack | undefined =>
  ATTACKS.find(({ name }) => name === analysis);

export class FirmwarePlayback extends Playback<Subject & { experiment: Experiment }> {
  constructor(
    pool: Pool,
    brief: AnalysisRequest,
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

  protected async openTarget(
    job: Job,
    { experiment, file }: Subject & { experiment: Experiment },
  ): Promise<{ target: Target; experiment: Experiment }> {
    if (!this.analysis.takesNoTraces) return openFirmwareTarget(job, experiment, file, attackIn(this.setup));
    return { target: await openDeviceTarget(job, { ...experiment, window: '0:1' }, file), experiment };
  }
}

export class SetPlayback extends Playback {
  constructor(
    pool: Pool,
    brief: AnalysisRequest,
    title: string,
    private readonly set: TraceSet,
    private readonly settings: FileSettings,
    options?: PlaybackOptions,
  ) {
    const traceCount = Math.min(set.roles.traces.count, brief.traces ?? Infinity);
    super(pool, brief, () => [{ title, traceCount, frames: [] }], options);
  }

  protected async openTarget(job: Job): Promise<{ target: Target }> {
    const settings = { ...this.settings, traces: this.setup.traces ?? undefined };
    return { target: await openSetTarget(job, this.set, settings, attackIn(this.setup)) };
  }
}
