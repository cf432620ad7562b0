// What an analysis is run on, a device or a set of traces, and the one way to open either as a target.
import { hypothesisFor, MODELS } from '../../emulator/tracing/models.ts';
import { DEVICES, experimentOn } from '../catalogue.ts';
import { type Analysis, type Attack, isAttack } from '../core/analysis.ts';
import { defineExperiment, drawnSize, type Experiment } from '../core/experiment.ts';
import type { Target } from '../core/target.ts';
import type { Hypothesis } from '../techniques/context.ts';
import { type FileSettings, targetOver } from '../traces/file-target.ts';
import { firstTraces, prepared } from '../traces/prepare/prepare.ts';
import { meanLevelOf } from '../traces/prepare/signal.ts';
import type { Meta } from '../traces/tables/meta.ts';
import type { TraceSet } from '../traces/trace-set.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { secondDeviceLike } from '../victim/second-device.ts';
import type { Job } from '../workers/job.ts';
import { withImage } from './images.ts';

type Subject = { experiment: Experiment } | { set: TraceSet; settings: FileSettings };

export interface Opened {
  target: Target;
  /** The same before any preparation. */
  raw: Target;
  /** Of a device. Its window may have been narrowed to what the analysis can take. */
  experiment?: Experiment;
  /** What an attack should assume. Nothing, if the traces' model is not known. */
  hypothesis?: Hypothesis;
}

/** What is known of traces from this device, where their file does not say. */
export function metaOfDevice(
  device: string,
  switches: Record<string, string>,
  { part }: Pick<Attack, 'part'>,
): Meta {
  const experiment = experimentOn({ device, switches }, part);
  return { device, switches: experiment.switches, window: experiment.window ?? undefined };
}

/** An attack that learns the code from a twin takes a file for the first device that it fits, with such inputs. */
function assumedMeta(attack: Attack, inputSize: number): Meta {
  if (attack.fitsAnyCode) return {};
  const fitting = DEVICES.filter((device) => attack.fits(device)).sort(
    (a, b) => Number(b.name === attack.expects) - Number(a.name === attack.expects),
  );
  const device =
    fitting.find((each) => drawnSize(defineExperiment({ device: each }), 'input') === inputSize) ??
    fitting[0];
  return device ? metaOfDevice(device.name, {}, attack) : {};
}

/** Only the mean of a file's first trace says how large a leaked bit is in it. LeakLab's own scales are powers of two. */
async function scaleBeside(target: Target): Promise<number | undefined> {
  const twin = await target.secondDevice?.debug?.({ functions: [], isWithinWindow: true, takesTrace: true });
  if (!twin) return undefined;
  const [first = []] = await firstTraces(target, 1);
  const scale = (meanLevelOf(first) * twin.scale) / meanLevelOf(twin.samples);
  const round = 2 ** Math.round(Math.log2(scale));
  if (Math.abs(round / scale - 1) < 0.1) return round;
  return scale > 0 ? scale : undefined;
}

/** Where the set says that it is from one of our devices, the attacker can have another. */
function targetOverSet(job: Job, set: TraceSet, settings: FileSettings): Target {
  const {
    device: name,
    switches = {},
    cpu,
    model,
    noise,
    jitter,
    window,
  } = { ...set.meta, ...settings.meta };
  const device = DEVICES.find((each) => each.name === name);
  if (!device) return targetOver(set, settings);
  const secondDevice = secondDeviceLike(
    job,
    { device, switches, cpu, model, noise, jitter, window },
    openDeviceTarget,
  );
  return targetOver(set, settings, { label: { device, switches }, secondDevice });
}

/** A set that does not name its device holds whatever the attack expects. */
async function openSet(job: Job, set: TraceSet, settings: FileSettings, attack?: Attack): Promise<Target> {
  const isNamed = (settings.meta?.device ?? set.meta.device) !== undefined;
  const assumed = attack && !isNamed ? assumedMeta(attack, set.roles.inputs?.width ?? 0) : {};
  const meta = { ...assumed, ...settings.meta };
  const target = targetOverSet(job, set, { ...settings, meta });
  if (!attack || set.meta.scale !== undefined) return target;
  return targetOverSet(job, set, { ...settings, meta: { ...meta, scale: await scaleBeside(target) } });
}

/** The user's firmware has no known parts. Where its whole call is too long to attack, this takes the start or the end. */
async function openDevice(
  job: Job,
  experiment: Experiment,
  analysis?: Analysis,
): Promise<{ raw: Target; experiment: Experiment }> {
  // Such a target only counts the cycles of a call, and makes the calls that are asked for.
  const raw = await openDeviceTarget(
    job,
    analysis?.takesNoTraces ? { ...experiment, window: '0:1' } : experiment,
  );
  const { mostSamples = Infinity, part } = (analysis ?? {}) as Partial<Attack>;
  if (!experiment.device.own || experiment.window !== null || raw.sampleCount <= mostSamples)
    return { raw, experiment };
  const from = part === 'end' ? raw.sampleCount - mostSamples : 0;
  return openDevice(job, { ...experiment, window: `${from}:${from + mostSamples}` });
}

/** `prepare` lists the steps that the traces go through. */
export async function openSubject(
  job: Job,
  subject: Subject,
  analysis?: Analysis,
  prepare?: string[],
): Promise<Opened> {
  const attack = analysis && isAttack(analysis) ? analysis : undefined;
  // Its worker starts up while the target opens.
  if (attack) job.openAttackWorker?.();
  const { raw, experiment } =
    'set' in subject
      ? { raw: await openSet(job, subject.set, subject.settings, attack), experiment: undefined }
      : await openDevice(job, await withImage(job, subject.experiment), analysis);
  const model =
    'set' in subject ? subject.set.meta.model && MODELS[subject.set.meta.model] : subject.experiment.model;
  const target = await prepared(job, raw, prepare, { signal: job.signal });
  return { target, raw, experiment, hypothesis: model && hypothesisFor(model) };
}
