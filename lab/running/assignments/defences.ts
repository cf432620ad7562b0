// Puts a defence, and a student's C, before the workshop's judge.
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP, type DeviceEntry, type Setup } from '../../core/setup.ts';
import type { Job } from '../../workers/job.ts';
import { Cancellation } from '../../workers/protocol.ts';
import { withImage } from '../images.ts';
import { experimentsOf } from '../setups.ts';
import { judgeDefence } from '../workshop/judge.ts';
import type { Rules, Trial } from '../workshop/types.ts';
import type { Marker } from './marking.ts';
import type { Defence, DefenceCheck } from './own-tasks.ts';
import type { Judgement } from './scoring.ts';

type Program = Pick<Defence, 'file' | 'fixed' | 'calls' | 'cpu' | 'level'>;

/** With a quiet probe a leak is plain or absent, so a verdict does not turn on the luck of a seed. */
const NOISE = 1;

/** Each field is given, so that no check inherits another's. */
function settingsOf(check: DefenceCheck): Partial<Setup> {
  const {
    analysis,
    options,
    model = 'weight',
    window = null,
    traces = null,
    key = null,
    input = null,
  } = check;
  return { analysis, options, model, window, traces, key, input };
}

/** One device for each text of the student's file. */
export function setupFor(program: Program, sources: string[], check?: DefenceCheck): Setup {
  const { file, fixed, calls, cpu, level } = program;
  const devices = sources.map((source): DeviceEntry => ({
    name: file,
    switches: {},
    code: { files: { [file]: source, ...fixed }, level, calls },
  }));
  return { ...DEFAULT_SETUP, devices, cpu, noise: NOISE, analysis: 'trace', ...(check && settingsOf(check)) };
}

function rulesOf({ attacks, guards, mostCycles }: Defence): Rules {
  return {
    mostCycles,
    also: attacks.slice(1).map(settingsOf),
    still: guards.map(settingsOf),
  };
}

/** The last trial has the verdict. Without a seed, the keys are fresh. */
export async function* judgeSource(
  job: Job,
  defence: Defence,
  source: string,
  options: Pick<Rules, 'seed' | 'isWatched'> = {},
): AsyncGenerator<Trial, void> {
  const { starter, attacks, guards } = defence;
  const setup = setupFor(defence, [starter, source], attacks[0]);
  const titles = [...attacks, ...guards].map(({ title }) => title);
  for await (const trial of judgeDefence(job, setup, { ...rulesOf(defence), ...options })) {
    const checks = trial.checks.map((check, index) => ({ ...check, title: titles[index] ?? check.title }));
    yield { ...trial, checks };
  }
}

export function judgementOf({ verdict, price }: Trial): Judgement {
  return {
    outcome: verdict?.passes ? 'passes' : 'refused',
    message: verdict?.message ?? '',
    cycles: price?.cycles,
  };
}

/** For marking. What it has judged goes into `known`, and is not judged again. */
export function judgeOn(job: Job, known = new Map<string, Judgement>()): Marker['judge'] {
  return async (defence, source, seed) => {
    const asked = JSON.stringify([defence.name, seed, source]);
    const earlier = known.get(asked);
    if (earlier) return earlier;
    // Without a compiler the whole marking must stop, rather than give each student nothing.
    for (const starter of experimentsOf(setupFor(defence, [defence.starter]))) await withImage(job, starter);
    try {
      const judgement = judgementOf(await lastOf(judgeSource(job, defence, source, { seed })));
      known.set(asked, judgement);
      return judgement;
    } catch (error) {
      job.signal.throwIfAborted();
      if (error instanceof Cancellation) throw error;
      return { outcome: 'failed', message: `LeakLab could not judge this code: ${(error as Error).message}` };
    }
  };
}
