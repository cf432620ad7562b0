import { afterAll, describe, expect, it } from 'vitest';
import { openOwnSandbox } from '../cli/support/own-scripts.ts';
import { Pool } from '../lab/workers/pool.ts';
import { averaging } from './01-reading-a-trace/scripts.ts';
import { innerLoop, lastRound, piles } from './03-dpa-and-cpa/scripts.ts';
import { combining } from './05-second-order-and-templates/scripts.ts';
import { reading } from './07-spa-on-double-and-add/scripts.ts';
import { striking } from './08-safe-errors/scripts.ts';
import { contests } from './13-cpa-on-the-ladder/scripts.ts';
import { aligning } from './23-real-traces/scripts.ts';
import { LESSONS } from './course.ts';
import { Player } from './play.ts';
import { scriptResult } from './scripting.ts';

const pool = new Pool(1);
afterAll(() => pool.close());

const STEPS = LESSONS.flatMap(({ steps }) => steps).filter(({ task }) => task.writes === 'attack');
const stepOf = (exercise) => STEPS.find(({ task }) => task.start === exercise.start);

async function play(step, script) {
  const player = new Player(pool, { openSandbox: openOwnSandbox }, step, 7);
  const bench = player.benchFor(script);
  return { ...(await player.judge(script, bench)), run: scriptResult(bench.state.sides[0]) };
}

it('withholds our attacks from every step in which the student writes one', () => {
  expect(STEPS.length).toBeGreaterThanOrEqual(9);
  for (const step of STEPS) expect(step.bench('').options.without, step.id).toMatch(/\battack\b/);
});

describe('the judge of a script', () => {
  const step = stepOf(lastRound);

  it.each([
    ['// nothing', /handed in no key/],
    ['await bench.handIn([1, 2, 3])', /without taking a trace/],
    ['await bench.read(1); await bench.handIn([1, 2, 3])', /handed in 3 bytes, and the task asks for 16/],
    ["\nawait bench.attack('cpa-last-round')", /Line 2: bench\.attack is not on this bench/],
  ])('explains %j', async (script, feedback) => {
    expect(await play(step, script)).toMatchObject({
      passed: false,
      feedback: expect.stringMatching(feedback),
    });
  });

  it('refuses the student’s own key as a constant', async () => {
    const { truth } = (await play(step, 'await bench.handIn([])')).run.answer;
    const verdict = await play(step, `await bench.read(1); await bench.handIn([${truth}])`);
    expect(verdict.run.confirmed).toBe(true);
    expect(verdict).toMatchObject({ passed: false, feedback: expect.stringMatching(/the very same answer/) });
  });
});

describe.each([
  {
    name: 'averaging',
    exercise: averaging,
    start: /one call for each input/,
    mistake: /same trace again/,
    other: `for (let n = 0; n < 100; n++) (await bench.call(input)).samples.forEach((x, t) => (power[t] += x));`,
  },
  {
    name: 'piles',
    exercise: piles,
    start: /just one of them/,
    mistake: /Many guesses tie/,
    other: '(weight(sbox(input ^ guess)) > 4 ? zeros : ones).push(trace);',
  },
  {
    name: 'innerLoop',
    exercise: innerLoop,
    start: /same score/,
    mistake: /Subtract each list’s mean/,
    other: 'sumXY += predicted[i] * (measured[i] - meanMeasured); sumXX += (predicted[i] - 4) ** 2; sumYY++;',
  },
  {
    name: 'lastRound',
    exercise: lastRound,
    start: /go backwards/,
    mistake: /go backwards/,
    other: `const bytes = cpa(traces, (output, guess) => -distance(invSbox(output ^ guess), 255), 'output');`,
  },
  {
    name: 'combining',
    exercise: combining,
    start: /same mean for every secret/,
    mistake: /a sum of two/,
    other: 'return Math.abs(samples[a] - means[a] - (samples[b] - means[b]));',
  },
  {
    name: 'reading',
    exercise: reading,
    start: /starts no new bit/,
    mistake: /starts no new bit/,
    other: 'if (width >= 4000) bits.pop(); bits.push(width >= 4000);',
  },
  {
    name: 'striking',
    exercise: striking,
    start: /Every turn gave the same bit/,
    mistake: /wrong way round/,
    other: 'bits.push((await strike(42358 * (turn + 1))) !== rightOutput);',
  },
  {
    name: 'contests',
    exercise: contests,
    start: /same score/,
    mistake: /the wrong one/,
    other: 'const { X, Z } = [low, high][guess]; return (X - Z) * (X - Z);',
  },
  {
    name: 'aligning',
    exercise: aligning,
    start: /same mismatch/,
    mistake: /must not cancel/,
    other: 'sum += Math.abs(samples[t + shift] - reference[t]);',
  },
])('$name', { tags: 'long' }, ({ exercise, other, ...feedbacks }) => {
  it('passes a right answer that is not ours', async () => {
    const { passed, feedback } = await play(stepOf(exercise), exercise.around(other));
    expect(passed, feedback).toBe(true);
  });

  it.each(['start', 'mistake'])('explains what is wrong with the %s', async (which) => {
    const { passed, feedback } = await play(stepOf(exercise), exercise[which]);
    expect({ passed, feedback }).toEqual({
      passed: false,
      feedback: expect.stringMatching(feedbacks[which]),
    });
  });
});
