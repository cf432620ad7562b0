// Puts a defence, and a student's C, before the workshop's judge.
import { fromHex } from '../../../common/hex.ts';
import { TOO_MUCH } from '../../../compiler/diagnostics.ts';
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP, type DeviceEntry, type Setup } from '../../core/setup.ts';
import type { Values } from '../../evaluation/taint/values.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { withImage } from '../images.ts';
import { experimentsOf } from '../setups.ts';
import { judgeDefence } from '../workshop/judge.ts';
import type { Case, Rules, Trial } from '../workshop/types.ts';
import type { Marker } from './marking.ts';
import type { Defence, DefenceCheck } from './own-tasks.ts';
import type { Judgement } from './scoring.ts';

type Program = Pick<Defence, 'file' | 'fixed' | 'calls' | 'cpu' | 'level'>;

/** With a quiet probe a leak is plain or absent, so a verdict does not turn on the luck of a seed. */
const NOISE = 1;

/** The marking gives up on one piece of code after so many seconds. Only code that is slow on purpose should come near it. */
const patienceFor = ({ mostCycles }: Defence): number => 60 + Math.floor(mostCycles / 100);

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

/** Any student can read the values that a check fixes. So code must be right on them too, and within its budget. */
function casesFixedBy({ title, key, input }: DefenceCheck, drawn: Values): Case[] {
  if (key === undefined && input === undefined) return [];
  const values = {
    ...drawn,
    key: key === undefined ? drawn.key : fromHex(key, 'The key'),
    input: input === undefined ? drawn.input : fromHex(input, 'The input'),
  };
  const cases = [{ description: `the fixed values of "${title}"`, values }];
  if (values.key.length === values.input.length)
    cases.push({
      description: `a key that equals the input of "${title}"`,
      values: { ...values, key: values.input },
    });
  return cases;
}

function rulesOf({ attacks, guards, mostCycles }: Defence): Rules {
  return {
    mostCycles,
    cases: (draw) => [...attacks, ...guards].flatMap((check) => casesFixedBy(check, draw())),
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

const unjudged = (why: string): Judgement => ({
  outcome: 'failed',
  message: `LeakLab could not judge this code: ${why}.`,
});

/** A limit of time depends on the machine too. So code that meets one gets no verdict, and the lecturer is told. */
function judgeInTime(
  job: Job,
  defence: Defence,
  source: string,
  { seed, seconds }: { seed: number; seconds: number },
): Promise<Judgement> {
  return inSubjob(job, async (subjob) => {
    const timer = setTimeout(() => subjob.end(), 1000 * seconds);
    try {
      const trial = await lastOf(judgeSource(subjob, defence, source, { seed }));
      const isTooMuch = trial.diagnostics.some(({ message }) => message === TOO_MUCH.message);
      return isTooMuch ? unjudged(TOO_MUCH.message) : judgementOf(trial);
    } catch (error) {
      job.signal.throwIfAborted();
      if (subjob.signal.aborted) return unjudged(`the attacks on it were still running after ${seconds} s`);
      return unjudged((error as Error).message.replace(/\.$/, ''));
    } finally {
      clearTimeout(timer);
    }
  });
}

/** For marking. What it has judged goes into `known`, and is not judged again. */
export function judgeOn(
  job: Job,
  known = new Map<string, Judgement>(),
  secondsFor = patienceFor,
): Marker['judge'] {
  return async (defence, source, seed) => {
    const asked = JSON.stringify([defence.name, seed, source]);
    const earlier = known.get(asked);
    if (earlier) return earlier;
    // Without a compiler the whole marking must stop, rather than give each student nothing.
    for (const starter of experimentsOf(setupFor(defence, [defence.starter]))) await withImage(job, starter);
    const judgement = await judgeInTime(job, defence, source, { seed, seconds: secondsFor(defence) });
    if (judgement.outcome !== 'failed') known.set(asked, judgement);
    return judgement;
  };
}
