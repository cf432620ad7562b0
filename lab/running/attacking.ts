// Runs an attack, on a worker of its own if the pool has one, and marks each of its steps against the truth.
import { UserError } from '../../common/errors.ts';
import { DEVICES, loadCryptosystem, resolveDevice } from '../catalogue.ts';
import type { Attack } from '../core/analysis.ts';
import { NO_MARKS } from '../core/cryptosystem.ts';
import type { Target } from '../core/target.ts';
import type { TraceContext } from '../evaluation/context.ts';
import { peakNamer } from '../scope/blame.ts';
import { trueKey } from '../victim/draws.ts';
import { Bridge } from '../workers/bridge.ts';
import type { Job, PoolWorker } from '../workers/job.ts';
import { RemoteWorker } from '../workers/remote.ts';
import type { AnyStep, AttackFrame } from './frames.ts';
import type { Opened } from './subjects.ts';
import type * as tasks from './tasks.ts';

export type AttackOrder = Omit<TraceContext, 'request'> &
  Pick<Opened, 'hypothesis'> & { isHurried?: boolean };

/** Unless it fits any code, an attack learns from a second device, and so must know which of ours it faces. */
function checkLabel(attack: Attack, { label }: Target): void {
  if (attack.fitsAnyCode || (label && attack.fits(label.device))) return;
  const names = DEVICES.filter(attack.fits).map(({ name }) => name);
  throw new UserError(
    `${attack.name} needs one of ${names.join(', ')}, or a file that names one in its meta.`,
  );
}

/** The worker is lent the target, and a way to the job's workers for its statistics. It gets nothing else. */
async function* stepsOnWorker(
  job: Job,
  worker: PoolWorker,
  name: string,
  given: tasks.Given,
): AsyncGenerator<AnyStep, void> {
  const subjob = job.startSubjob();
  const { port1, port2 } = new MessageChannel();
  const bridge = new Bridge(port1, resolveDevice);
  const { signal } = subjob;
  signal.addEventListener('abort', () => bridge.close(signal.reason as Error));
  worker.stopped.addEventListener('abort', () => bridge.close(worker.stopped.reason as Error), { signal });
  try {
    await new RemoteWorker(worker.send).run<typeof tasks>('running').hostAttack(port2);
    yield* bridge.call([name, given, subjob.workers.map(({ send }) => send)]) as AsyncIterable<AnyStep>;
  } finally {
    subjob.end();
  }
}

function peaksOf(step: AnyStep): (number | null)[] {
  if (step.view !== 'guesses') return [];
  return step.parts.map(({ isAboveNoise, leaders, positions }) =>
    isAboveNoise || step.confirmed ? (positions[step.values.indexOf(leaders[0] ?? -1)] ?? null) : null,
  );
}

export async function* runAttack(attack: Attack, order: AttackOrder): AsyncGenerator<AttackFrame, void> {
  const { job, target, experiment, pace, isHurried, options, prediction, hypothesis } = order;
  checkLabel(attack, target);
  const given = { target, pace, isHurried, options, prediction, hypothesis };
  const worker = job.openAttackWorker?.();
  const steps = worker
    ? stepsOnWorker(job, worker, attack.name, given)
    : (await import('./tasks.ts')).attackSteps(attack.name, given, job);

  const cryptosystem = await loadCryptosystem(attack);
  const key = experiment ? trueKey(experiment) : new Uint8Array();
  const name = peakNamer(job, order.traceable);
  for await (const step of steps) {
    const marks = experiment && (await cryptosystem?.mark(key, step, experiment.device));
    yield { ...step, truth: { key, ...(marks ?? NO_MARKS) }, places: await name(peaksOf(step)) };
  }
}
