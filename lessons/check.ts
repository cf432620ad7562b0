// Replays a lesson: on every step the solution must pass, and the mistake must not.
import type { Pool } from '../lab/workers/pool.ts';
import { type Lesson, requiredSteps, type Step } from './lesson.ts';
import { type Interpreters, objectionTo, Player } from './play.ts';

export interface Failure {
  seed: number;
  step: string;
  reason: string;
}

async function checkStep(player: Player, step: Step): Promise<string | undefined> {
  const unanswered = player.benchFor();
  for (const which of ['solution', 'mistake'] as const) {
    const answer = await player.example(which, unanswered);
    const objection = objectionTo(step.task, answer);
    if (answer === undefined || objection) return `the ${which} is not an answer: ${objection ?? ''}`;
    const verdict = await player.judge(answer, player.benchFor(answer, unanswered));
    if (verdict?.passed !== (which === 'solution')) {
      return `the ${which}, ${JSON.stringify(answer)}, ${verdict?.passed ? 'passed' : 'failed'}: ${verdict?.feedback ?? ''}`;
    }
  }
  return undefined;
}

export async function checkLesson(
  pool: Pool,
  interpreters: Interpreters,
  lesson: Lesson,
  seed: number,
): Promise<Failure[]> {
  const failures = [];
  for (const step of requiredSteps(lesson)) {
    const reason = await checkStep(new Player(pool, interpreters, step, seed), step).catch((error: unknown) =>
      String(error),
    );
    if (reason) failures.push({ seed, step: step.id, reason });
  }
  return failures;
}
