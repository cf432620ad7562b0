import { toHex } from '../../common/hex.ts';
import { type Range, splitRange } from '../../common/range.ts';
import { MODELS, sampleScale } from '../../emulator/tracing/models.ts';
import { defineExperiment, deviceOf, type Experiment, type Settings } from '../core/experiment.ts';
import { type Session, type Target, tracesPerBatch } from '../core/target.ts';
import { pipelined, type RemoteWorker } from '../workers/pool.ts';
import { inSubjob, type Workers } from '../workers/subjob.ts';
import { Draws } from './draws.ts';
import { firmwareOf } from './rig.ts';
import { openSession } from './session.ts';

/** Keeps a batch to some tens of milliseconds where a short window lies in a long call. */
const MOST_CYCLES_PER_BATCH = 2 ** 24;

/** A call is cut short only if this many of its cycles lie outside the window. */
const LEAST_CYCLES_SPARED = 100_000;

/** Such a call is mostly far shorter than a whole one, and a message for every few would cost more than they do. */
const CUT_CALLS_PER_WHOLE = 8;

/** The seed of a second device. Being fixed, it makes a file give the same result as its device. */
const PROFILE_SEED = 2 ** 52;

const profileSeed = ({ seed }: Settings): number => (seed === PROFILE_SEED ? PROFILE_SEED + 1 : PROFILE_SEED);

/** `Target.profile` for a device with these settings. */
export function profilerOf(
  job: Workers,
  settings: Settings,
  file?: Uint8Array,
): NonNullable<Target['profile']> {
  const seed = profileSeed(settings);
  return async (key, traces = 5000) =>
    openDeviceTarget(
      job,
      defineExperiment({ ...settings, key: toHex(key), inputs: 'random', seed, traces }),
      file,
    );
}

/** `Target.openTwin` for the same. */
export function twinOf(job: Workers, settings: Omit<Settings, 'version'>): NonNullable<Target['openTwin']> {
  const { device, cpu, model, noise } = settings;
  const same = { device, cpu, model, noise, jitter: 0, seed: profileSeed(settings) };
  return async (key, changed) => {
    const switches = { ...settings.switches, ...changed };
    return openDeviceTarget(job, defineExperiment({ ...same, switches, key: toHex(key) }, 'start'));
  };
}

/** `Target.rehearse` for the same. */
export function rehearserOf(
  job: Workers,
  settings: Settings,
  file?: Uint8Array,
): NonNullable<Target['rehearse']> {
  return ({ key, input, functions, most = Infinity }) => {
    const own = {
      key: toHex(key),
      input: toHex(input),
      inputs: 'fixed',
      seed: profileSeed(settings),
    } as const;
    const experiment = defineExperiment({ ...settings, ...own, faults: [] });
    return inSubjob(job, async (subjob) => {
      const handle = subjob.newHandle();
      const worker = subjob.workers[handle.id % subjob.workers.length] as RemoteWorker;
      await worker.openRig(handle, experiment, file);
      return worker.rehearse(handle, functions, most);
    });
  };
}

/** `Target.study` for the same. Its key and its input are those of the second device's seed. */
export function studiesOf(job: Workers, settings: Omit<Settings, 'version'>): NonNullable<Target['study']> {
  const { cpu, model, noise } = settings;
  return (plan) => {
    const { name: device, switches } = plan.device ?? { name: settings.device, switches: settings.switches };
    const own = { window: plan.window ?? settings.window, jitter: 0, seed: profileSeed(settings) };
    const experiment = defineExperiment({ device, switches, cpu, model, noise, ...own });
    return inSubjob(job, async (subjob) => {
      const handle = subjob.newHandle();
      const worker = subjob.workers[handle.id % subjob.workers.length] as RemoteWorker;
      await worker.openRig(handle, experiment);
      return worker.study(handle, plan);
    });
  };
}

/** `Target.verifier`, which is opened only once. */
function verifierOf(job: Workers, experiment: Experiment, key: Uint8Array): Target['verifier'] {
  const partner = deviceOf(experiment)?.verifier?.(experiment.switches);
  const { cpu, model, noise, jitter, seed } = experiment;
  let opening: Promise<Session> | undefined;
  async function open(named: Pick<Settings, 'device' | 'switches'>): Promise<Session> {
    const own = defineExperiment({ ...named, cpu, model, noise, jitter, seed, key: toHex(key) }, 'end');
    const handle = job.newHandle();
    await Promise.all(job.workers.map((worker) => worker.openRig(handle, own)));
    return openSession(job, handle, own);
  }
  return partner && (() => (opening ??= open(partner)));
}

/** Tokens are numbered from here, so that they share no random numbers with a capture's calls or a session's. */
const FIRST_TOKEN = 2 ** 30;

/** `Target.token`. */
function tokensOf(experiment: Experiment, draws: Draws): Target['token'] {
  const open = deviceOf(experiment)?.oneTime?.open;
  let next = FIRST_TOKEN;
  if (!open) return undefined;
  return async (flaw) => {
    const drawn = { key: draws.key, random: draws.randomFor(next++), once: draws.once };
    return (await open(experiment.switches))(drawn).issue(flaw);
  };
}

/** Puts the experiment's device on the job's workers. `file` is the user's firmware, if it is that. */
export async function openDeviceTarget(
  job: Workers,
  experiment: Experiment,
  file?: Uint8Array,
): Promise<Target> {
  const firmware = await firmwareOf(experiment, file);
  const handle = job.newHandle();
  await Promise.all(job.workers.map((worker) => worker.openRig(handle, experiment, file)));
  const workerFor = (index: number): RemoteWorker => job.workers[index % job.workers.length] as RemoteWorker;

  const cycles = await workerFor(0).countCycles(handle);
  const first = await workerFor(0).measure(handle, { from: 0, to: 1 });
  const draws = new Draws(experiment);
  const { key, nonce } = draws;
  const device = deviceOf(experiment);
  const session = openSession(job, handle, experiment);
  // Other firmware, or a fault, could crash after the window, and that must be reported.
  const mayStopEarly =
    device !== undefined && experiment.faults.length === 0 && cycles - first.width >= LEAST_CYCLES_SPARED;

  return {
    traceCount: experiment.traces,
    sampleCount: first.width,
    inputSize: first.inputs.length,
    outputSize: first.outputs.length,
    hasGroups: first.groups.length > 0,
    scale: sampleScale(MODELS[experiment.model], experiment.noise),
    model: experiment.model,
    firmware,
    cycles,
    intercept: await device?.intercept?.(key, nonce),
    publicKey: await device?.publicKey?.(key),
    label: device && { device: device.name, switches: experiment.switches },
    session: () => Promise.resolve(session),
    rehearse: key.length > 0 ? rehearserOf(job, experiment, file) : undefined,
    profile: key.length > 0 ? profilerOf(job, experiment, file) : undefined,
    openTwin: device && twinOf(job, experiment),
    study: device && studiesOf(job, experiment),
    verifier: verifierOf(job, experiment, key),
    token: tokensOf(experiment, draws),
    capture(range: Range, { outputs } = { outputs: true }) {
      const stopsEarly = mayStopEarly && !outputs;
      const size = Math.min(
        tracesPerBatch(first.width),
        Math.ceil(MOST_CYCLES_PER_BATCH / cycles) * (stopsEarly ? CUT_CALLS_PER_WHOLE : 1),
        Math.ceil((range.to - range.from) / job.workers.length),
      );
      return pipelined(splitRange(range, size), 2 * job.workers.length, (part, index) =>
        workerFor(index).measure(handle, part, stopsEarly),
      );
    },
  };
}
