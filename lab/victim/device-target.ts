// A device as an attacker has it.
import { toHex } from '../../common/hex.ts';
import { splitRange } from '../../common/range.ts';
import { sampleScale } from '../../emulator/tracing/models.ts';
import { defineExperiment, type Experiment } from '../core/experiment.ts';
import { type Session, type Target, tracesPerBatch } from '../core/target.ts';
import { inRotation, type Job } from '../workers/job.ts';
import { pipelined } from '../workers/pipelined.ts';
import type { Held } from '../workers/remote.ts';
import { Draws } from './draws.ts';
import type { Recorder } from './recorder.ts';
import { secondDeviceLike } from './second-device.ts';
import { openSession } from './session.ts';
import type * as tasks from './tasks.ts';

/** Keeps a batch to some tens of milliseconds where a short window lies in a long call. */
const MOST_CYCLES_PER_BATCH = 2 ** 24;

/** A call is cut short only if this many of its cycles lie outside the window. */
const LEAST_CYCLES_SPARED = 100_000;

/** Such a call is mostly far shorter than a whole one, and a message for every few would cost more than they do. */
const CUT_CALLS_PER_WHOLE = 8;

/** Tokens are numbered from here, so that they share no random numbers with a capture's calls or a session's. */
const FIRST_TOKEN = 2 ** 30;

/** The experiment's device on each of the job's workers. */
export function openRecorders(job: Job, experiment: Experiment): Held<Recorder>[] {
  return job.workers.map((worker) => worker.hold<typeof tasks>('victim').openRecorder(experiment));
}

/** The verifier is opened only once. */
function verifierOf(job: Job, experiment: Experiment, key: Uint8Array): Target['verifier'] {
  const { device, switches, cpu, model, noise, jitter, seed } = experiment;
  const partner = device.verifier?.(switches);
  if (!partner) return undefined;
  // An edited verifier is the one that is under attack. Any other is the other party's, and is as we built it.
  if (partner.device.name === device.name) partner.device = device;
  let session: Session | undefined;
  return () => {
    const own = defineExperiment({ ...partner, cpu, model, noise, jitter, seed, key: toHex(key) }, 'end');
    session ??= openSession(openRecorders(job, own), own);
    return Promise.resolve(session);
  };
}

function tokensOf(job: Job, experiment: Experiment): Target['token'] {
  if (!experiment.device.oneTime) return undefined;
  const sender = job.nextWorker().hold<typeof tasks>('victim');
  let next = FIRST_TOKEN;
  return (flaw) => {
    const { read, query } = sender.issueToken(experiment, next++, flaw);
    return Promise.resolve({ read, query });
  };
}

export async function openDeviceTarget(job: Job, experiment: Experiment): Promise<Target> {
  const { device, switches } = experiment;
  const recorders = openRecorders(job, experiment);
  const { cycles } = await inRotation(recorders, 0).timeFirstCall();
  const first = await inRotation(recorders, 0).measure({ from: 0, to: 1 });
  const { key, nonce } = new Draws(experiment);
  const session = openSession(recorders, experiment);
  // Other firmware, or a fault, could crash after the window, and that must be reported.
  const mayStopEarly =
    !device.own && experiment.faults.length === 0 && cycles - first.width >= LEAST_CYCLES_SPARED;

  return {
    traceCount: experiment.traces,
    sampleCount: first.width,
    inputSize: first.inputs.length,
    outputSize: first.outputs.length,
    hasGroups: first.groups.length > 0,
    scale: sampleScale(experiment.model, experiment.noise),
    cycles,
    intercept: await device.intercept?.(key, nonce),
    publicKey: await device.publicKey?.(key),
    label: device.own ? undefined : { device, switches },
    session: () => Promise.resolve(session),
    secondDevice:
      key.length > 0 || !device.own ? secondDeviceLike(job, experiment, openDeviceTarget) : undefined,
    verifier: verifierOf(job, experiment, key),
    token: tokensOf(job, experiment),
    capture(range, { outputs } = { outputs: true }) {
      const stopsEarly = mayStopEarly && !outputs;
      const size = Math.min(
        tracesPerBatch(first.width),
        Math.ceil(MOST_CYCLES_PER_BATCH / cycles) * (stopsEarly ? CUT_CALLS_PER_WHOLE : 1),
        Math.ceil((range.to - range.from) / recorders.length),
      );
      return pipelined(splitRange(range, size), 2 * recorders.length, (part, index) =>
        inRotation(recorders, index).measure(part, stopsEarly),
      );
    },
  };
}
