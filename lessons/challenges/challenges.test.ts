import { expect, test } from 'vitest';
import { COURSE } from '../course.ts';
import { setupOf } from './attempt.ts';
import { CHALLENGES } from './catalogue.ts';
import { GRADES } from './challenge.ts';
import { challengeNamed, PLANS, play } from './testing/solutions.ts';

test('every part of the course has challenges, of all grades, and each has a solution', () => {
  expect(CHALLENGES.length).toBeGreaterThanOrEqual(12);
  expect(CHALLENGES.map(({ part }) => part)).toEqual(expect.arrayContaining(COURSE.map(({ part }) => part)));
  expect(new Set(CHALLENGES.map(({ grade }) => grade))).toEqual(new Set(GRADES));
  expect(CHALLENGES.map(({ name }) => name)).toEqual(Object.keys(PLANS));
});

test('a plan cannot change the victim, the probe or the budget, nor open the scope', () => {
  const challenge = challengeNamed('late-trigger');
  const greedy = {
    analysis: 'cpa',
    window: 'plain_round',
    noise: 0,
    traces: 1e6,
    key: '00'.repeat(16),
    seed: 1,
  };
  expect(setupOf(challenge, greedy, 77)).toMatchObject({
    window: 'plain_last_round',
    noise: 2,
    traces: 400,
    key: null,
    seed: 77,
  });
  for (const analysis of ['trace', 'success', 'sweep', 'timing'])
    expect(() => setupOf(challenge, { analysis }, 1)).toThrow('Choose an attack');
});

test('the same attack solves a challenge within its budget, and is stopped by a smaller one', async () => {
  const challenge = challengeNamed('noisy-safe');
  const solved = await play(challenge, { analysis: 'timing' }, 5);
  expect([solved.isSolved, solved.spent.traces]).toEqual([true, 81]);
  expect(solved.state.sides[0].frames.flatMap(({ truth }) => truth.ranks)).toEqual([]);

  const stopped = await play({ ...challenge, budget: { traces: 60 } }, { analysis: 'timing' }, 5);
  expect([stopped.isSolved, stopped.spent.traces]).toEqual([false, 60]);
});

test('without faults in the budget there is no glitcher, and an open lock is no key', async () => {
  const challenge = challengeNamed('noisy-safe');
  const plan = { analysis: 'glitch', options: { effect: 'flip:r0:0' } };
  const refused = await play(challenge, plan, 5);
  expect([refused.isSolved, refused.state.error.message]).toEqual([
    false,
    expect.stringContaining('needs a glitcher'),
  ]);

  const opened = await play({ ...challenge, budget: { faults: 2000, traces: 20 } }, plan, 5);
  expect([opened.state.sides[0].frames.at(-1).success, opened.isSolved]).toEqual([true, false]);
});
