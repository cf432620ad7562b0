// Steps in which the student writes a defence in C.
import { DEFAULT_SETUP, type DeviceEntry, type Setup } from '../lab/core/setup.ts';
import type { Trial, TrialOptions } from '../lab/running/workshop/types.ts';
import type { Job } from '../lab/workers/job.ts';
import type { Defence, Verdict } from './lesson.ts';

interface Definition extends Omit<Defence, 'task' | 'bench' | 'mistake'> {
  task: Omit<Defence['task'], 'kind'>;
  /** One of ours. The student's file is linked into it. */
  device: DeviceEntry;
  /** More files, by their paths, which call the student's code from the device's. */
  harness: Record<string, string>;
  /** In place of the device's own, where the harness has an entry of its own. */
  calls?: string[];
  /** The attack or the test that breaks the starting code, with its settings. */
  attack: Partial<Setup> & Pick<Setup, 'analysis'>;
}

/** The starting code is the original. Its results are the right ones, and it is the step's mistake. */
export function defence({ task, device, harness, calls, attack, ...rest }: Definition): Defence {
  const deviceWith = (source: string): DeviceEntry => ({
    ...device,
    code: { files: { [task.path]: source, ...harness }, level: '2', ...(calls && { calls }) },
  });
  return {
    ...rest,
    task: { ...task, kind: 'c' },
    bench: (source = task.start) => ({ ...attack, devices: [deviceWith(task.start), deviceWith(source)] }),
    mistake: task.start,
  };
}

export const setupOf = (step: Defence, source: string): Setup => ({
  ...DEFAULT_SETUP,
  ...step.bench(source),
});

interface Sitting extends Pick<TrialOptions, 'seed' | 'isWatched'> {
  /** Hears of each change on the way. */
  onTrial?: (trial: Trial) => void;
}

export interface Judged {
  trial: Trial;
  verdict?: Verdict;
}

/** Compiles the student's file, and attacks it. Nothing fetches the compiler before this does. */
export async function judgeCode(
  job: Job,
  step: Defence,
  source: string,
  { onTrial, ...options }: Sitting = {},
): Promise<Required<Judged>> {
  const { judgeDefence } = await import('../lab/running/workshop/judge.ts');
  for await (const trial of judgeDefence(job, setupOf(step, source), { ...step.rules, ...options })) {
    if (trial.verdict)
      return { trial, verdict: { passed: trial.verdict.passes, feedback: trial.verdict.message } };
    onTrial?.(trial);
  }
  throw new Error('The trial ended without a verdict.');
}
