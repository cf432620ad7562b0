// Replays a lesson: on every step the solution must pass, and the mistake must not.
import type { Pool } from '../lab/workers/pool.ts';
import { judgeCode } from './defending.ts';
import {
  type BenchStep,
  type Defence,
  isDefence,
  isWriting,
  type Lesson,
  requiredSteps,
  type Verdict,
} from './lesson.ts';
import { type Interpreters, objectionTo, Player } from './play.ts';

export interface Failure {
  seed: number;
  step: string;
  reason: string;
}

const EXAMPLES = ['solution', 'mistake'] as const;

/** What is wrong with this verdict on one of the step's examples, if anything. */
function misjudgement(
  which: (typeof EXAMPLES)[number],
  answer: string,
  verdict?: Verdict,
): string | undefined {
  if (verdict?.passed === (which === 'solution')) return undefined;
  return `the ${which}, ${answer}, ${verdict?.passed ? 'passed' : 'failed'}: ${verdict?.feedback ?? ''}`;
}

async function checkBench(player: Player, step: BenchStep): Promise<string | undefined> {
  const unanswered = player.benchFor();
  for (const which of EXAMPLES) {
    const answer = await player.example(which, unanswered);
    const objection = objectionTo(step.task, answer);
    if (answer === undefined || objection) return `the ${which} is not an answer: ${objection ?? ''}`;
    const verdict = await player.judge(answer, player.benchFor(answer, unanswered));
    const reason = misjudgement(which, isWriting(step.task) ? 'a script' : JSON.stringify(answer), verdict);
    if (reason) return reason;
  }
  return undefined;
}

async function checkDefence(pool: Pool, step: Defence, seed: number): Promise<string | undefined> {
  const job = pool.startJob();
  try {
    for (const which of EXAMPLES) {
      const { verdict } = await judgeCode(job, step, step[which], { seed });
      const reason = misjudgement(which, 'in C', verdict);
      if (reason) return reason;
    }
    return undefined;
  } finally {
    job.end();
  }
}

export async function checkLesson(
  pool: Pool,
  interpreters: Interpreters,
  lesson: Lesson,
  seed: number,
): Promise<Failure[]> {
  const failures = [];
  for (const step of requiredSteps(lesson)) {
    const checking = isDefence(step)
      ? checkDefence(pool, step, seed)
      : checkBench(new Player(pool, interpreters, step, seed), step);
    const reason = await checking.catch(String);
    if (reason) failures.push({ seed, step: step.id, reason });
  }
  return failures;
}
