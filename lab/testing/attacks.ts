// Runs attacks on devices as the command line would, with the truth beside the result.
import { ATTACKS, experimentOn, findAttack } from '../catalogue.ts';
import { lastOf } from '../core/pace.ts';
import { runAnalysis } from '../running/analyses.ts';
import { openSubject } from '../running/subjects.ts';
import { debug } from '../victim/debugger.ts';
import { Recorder } from '../victim/recorder.ts';
import { Pool, withJob } from '../workers/pool.ts';

/** The attacks that need to know nothing of the code, and find a key. They are quick. */
export const VICTIMS = ATTACKS.filter(({ fitsAnyCode, name }) => fitsAnyCode && name !== 'glitch').map(
  ({ name, breaks }) => [name, breaks.device],
);

export function experimentFor(name, settings) {
  const { part, traces } = findAttack(name);
  return experimentOn({ traces, ...settings }, part);
}

/** Gives the last step, with all of them as `steps` and the truth about the last as `truth`. */
export async function attackDevice(
  name,
  settings,
  { pace = 'enough', options = {}, prediction, workers = 1, hasAttackWorker = false } = {},
) {
  const experiment = experimentFor(name, settings);
  const pool = new Pool(workers, hasAttackWorker);
  try {
    const job = pool.startJob();
    const opened = await openSubject(job, { experiment }, findAttack(name));
    const steps = [];
    const frames = runAnalysis(job, { analysis: name, options }, opened, { pace, prediction });
    return { ...(await lastOf(frames, (step) => steps.push(step))), steps };
  } finally {
    pool.close();
  }
}

/** The last frame of an analysis that needs no target. */
export function analyseDevice(analysis, experiment, options, onFrame) {
  return withJob(1, (job) =>
    lastOf(runAnalysis(job, { analysis, options }, { experiment }, { pace: 'all' }), onFrame),
  );
}

/** Where these functions begin in a rig's first call. */
export function debugRig(rig, functions, most) {
  return debug(new Recorder(rig), { functions, most });
}
