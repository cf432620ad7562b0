import { expect, test } from 'vitest';
import { secretSeed } from '../../lab/core/seed.ts';
import { CHALLENGES } from './catalogue.ts';
import { PLANS, play } from './testing/solutions.ts';

const seed = Number(process.env.LEAKLAB_SEED ?? secretSeed());

test.each(CHALLENGES)(
  '$name falls to its solution within the budget, and not to its mistake',
  async (challenge) => {
    const [solution, mistake] = PLANS[challenge.name];
    const replay = `Replay with LEAKLAB_SEED=${seed}.`;
    const solved = await play(challenge, solution, seed);
    expect([solved.isSolved, solved.state.error], replay).toEqual([true, undefined]);
    expect(Math.max(...Object.values(solved.spent))).toBeGreaterThan(0);
    for (const [resource, count] of Object.entries(solved.spent))
      expect(count, `${resource}. ${replay}`).toBeLessThanOrEqual(challenge.budget[resource] ?? 0);

    const failed = await play(challenge, mistake, seed);
    expect(failed.isSolved, replay).toBe(false);
    expect(failed.state.error?.message ?? 'within the budget', replay).toContain('budget');
  },
);
