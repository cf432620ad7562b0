// Plays a step that has a bench. The page and `leaklab lesson check` both go through here.
import { formatCount } from '../common/format.ts';
import { formatEffect, parseEffect, parseFault } from '../emulator/faults/fault.ts';
import { DEFAULT_SETUP, type Setup } from '../lab/core/setup.ts';
import { Comparison } from '../lab/running/playback/comparison.ts';
import type { PlaybackOptions } from '../lab/running/playback/playback.ts';
import type { Pool } from '../lab/workers/pool.ts';
import { unlucky } from './judging.ts';
import type { Answer, BenchStep, Results, Task, Verdict } from './lesson.ts';

function objectionToFaults(
  { effects, most }: Extract<Task, { kind: 'faults' }>,
  faults: string[],
): string | undefined {
  if (faults.length === 0) return 'Aim a fault first: choose its place on the bench, or type it.';
  if (faults.length > most) return `Use at most ${most} ${most === 1 ? 'fault' : 'faults'} here.`;
  const offered = effects.map((effect) => formatEffect(parseEffect(effect)));
  try {
    const stray = faults.find((fault) => !offered.includes(formatEffect(parseFault(fault))));
    return stray && `This glitcher cannot make ${stray}. It can make: ${effects.join(', ')}.`;
  } catch (error) {
    return (error as Error).message;
  }
}

/** What stands on the screen before the student has done anything. */
export function firstAnswer(task: Task): Answer | undefined {
  return task.kind === 'code' ? task.start : undefined;
}

/** The answer without a phone's capitals, and without spaces where its form has no use for them. */
export function tidied(task: Task, answer?: Answer): Answer | undefined {
  if (task.kind !== 'text' || typeof answer !== 'string') return answer;
  const text = answer.trim().toLowerCase();
  return task.pattern.test(text) ? text : text.replace(/\s/g, '');
}

/** What is wrong with the form of an answer, before anything is run. */
export function objectionTo(task: Task, answer: unknown): string | undefined {
  const text = typeof answer === 'string' ? answer : '';
  const number = typeof answer === 'number' ? answer : NaN;
  switch (task.kind) {
    case 'choice':
      return Object.hasOwn(task.options, text) ? undefined : 'Choose one of the options first.';
    case 'number': {
      const { least, most, fractions } = task;
      if (number >= least && number <= most && (fractions || Number.isInteger(number))) return undefined;
      return `Give a ${fractions ? '' : 'whole '}number from ${formatCount(least)} to ${formatCount(most)}.`;
    }
    case 'text':
      return task.pattern.test(text) ? undefined : `Give ${task.form}.`;
    case 'code':
      return text.trim() ? undefined : `Write your ${task.writes ?? 'prediction'} first.`;
    case 'range':
      return answer instanceof Object && 'from' in answer
        ? undefined
        : 'Mark a range on the scope first: drag across it, or fill in its two ends.';
    case 'sample':
      return number >= 0
        ? undefined
        : 'Put the cursor on a sample first: click on the trace, or use the arrow keys there.';
    case 'faults':
      return objectionToFaults(task, Array.isArray(answer) ? answer.map(String) : []);
  }
}

/**
 * A judge sees one run, and on a rare key a wrong option works or the solution does not. Neither may decide for a
 * student, who is offered a new key. `lesson check` does without this, so that an author sees a narrow margin.
 */
export function allowingForLuck(step: BenchStep, answer: Answer, verdict: Verdict): Verdict {
  const { task, solution, alsoRight = [] } = step;
  const isKnownRight = [solution, ...alsoRight].includes(answer);
  if (verdict.passed && task.kind === 'choice' && typeof solution === 'string' && !isKnownRight) {
    const feedback = `${verdict.feedback} But that was luck: with most keys, this option does not do it.`;
    return { passed: false, unlucky: true, feedback };
  }
  return !verdict.passed && !verdict.unlucky && isKnownRight
    ? unlucky('That works with most keys, but did not with this one.')
    : verdict;
}

/** What runs the JavaScript of an answer: a prediction, or an attack. */
export type Interpreters = Pick<PlaybackOptions, 'tabulate' | 'openSandbox'>;

export class Player {
  constructor(
    private readonly pool: Pool,
    private readonly interpreters: Interpreters,
    private readonly step: BenchStep,
    private readonly seed: number,
  ) {}

  setupFor(answer = firstAnswer(this.step.task)): Setup {
    return { ...DEFAULT_SETUP, seed: this.seed, ...this.step.bench(answer) };
  }

  /** The bench for an answer, or for none yet. `present` is kept if it is that already. */
  benchFor(answer?: Answer, present?: Comparison): Comparison {
    const setup = this.setupFor(answer);
    if (present && JSON.stringify(present.setup) === JSON.stringify(setup)) return present;
    return new Comparison(this.pool, setup, {
      ...this.interpreters,
      mostSteps: this.step.mostSteps,
      untilConfirmed: true,
    });
  }

  /** Runs the bench to its end and looks at it. Gives nothing if someone stops it on the way. */
  private async inspect<Finding>(
    bench: Comparison,
    dwell: number,
    look: (results: Results) => Finding | Promise<Finding>,
  ): Promise<Finding | undefined> {
    if (bench.state.error) bench.reset();
    await bench.run(dwell);
    const { sides, error, finished } = bench.state;
    const [side] = sides;
    if (error) throw error;
    if (!finished || !side) return undefined;
    const job = this.pool.startJob();
    try {
      return await look({ side, sides, bench, job });
    } finally {
      job.end();
    }
  }

  /** `bench` is the one for this answer. */
  judge(answer: Answer, bench: Comparison, dwell = 0): Promise<Verdict | undefined> {
    return this.inspect(bench, dwell, (results) => this.step.judge(answer, results));
  }

  /** The step's own solution or mistake. `bench` is the unanswered one, and is run only if need be. */
  async example(which: 'solution' | 'mistake', bench: Comparison, dwell = 0): Promise<Answer | undefined> {
    const example = this.step[which];
    return typeof example === 'function' ? this.inspect(bench, dwell, example) : example;
  }
}
