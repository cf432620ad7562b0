// Replays a recap: its solution must break the device within the budget, and its mistake must not.
import type { Pool } from '../../lab/workers/pool.ts';
import { Attempt } from '../challenges/attempt.ts';
import type { Failure } from '../check.ts';
import { type Recap, RECAP_STEP } from './recaps.ts';

export async function checkRecap(pool: Pool, recap: Recap, seed: number): Promise<Failure[]> {
  const failures = [];
  for (const which of ['solution', 'mistake'] as const) {
    const attempt = new Attempt(pool, recap, recap[which], seed);
    await attempt.run();
    const { isSolved = false, state } = attempt;
    if (isSolved === (which === 'solution')) continue;
    const cause = state.error ? `: ${state.error.message}` : '';
    const reason = `the ${which}, ${JSON.stringify(recap[which])}, ${isSolved ? 'passed' : 'failed'}${cause}`;
    failures.push({ seed, step: RECAP_STEP, reason });
  }
  return failures;
}
