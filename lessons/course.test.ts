import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectMistake, workspace } from '../cli/testing/command.ts';
import { sumOf } from '../common/arrays.ts';
import { withJob } from '../lab/workers/pool.ts';
import { checkLesson } from './check.ts';
import { findLesson, LESSONS } from './course.ts';
import { isWriting } from './lesson.ts';

const { leaklab, json } = workspace();

/** The quick tests replay these, which come from every part of the course. The long tests replay the others. */
const QUICK = [
  'reading-a-trace',
  'a-first-glitch',
  'curve448-arithmetic',
  'breaking-a-pairing-mac',
  'garble-a-circuit',
  'test-your-firmware',
].map(findLesson);

describe.each(LESSONS)('$title', (lesson) => {
  const tags = QUICK.includes(lesson) ? [] : ['long'];

  it('passes each solution and fails each mistake', { tags }, () => {
    expect(json(`lesson check ${lesson.name} --seed 1`).lessons).toEqual([
      { name: lesson.name, steps: lesson.steps.length, seeds: 1, passed: 1, failures: [] },
    ]);
  });
});

it('the list gives the kind of each step’s task', () => {
  const { tasks } = json('list').lessons.find(({ name }) => name === 'test-your-firmware');
  expect(tasks).toEqual(['number', 'number', 'choice', 'c', 'choice', 'faults', 'c']);
});

it('the student writes C or an attack in at least 20 steps, in at least 12 lessons', () => {
  const counts = LESSONS.map(({ steps }) => steps.filter(({ task }) => isWriting(task)).length);
  expect(sumOf(counts)).toBeGreaterThanOrEqual(20);
  expect(counts.filter((count) => count > 0).length).toBeGreaterThanOrEqual(12);
});

it('the check notices a solution that fails, and a mistake that passes', async () => {
  const lesson = findLesson('1');
  const [first] = lesson.steps;
  const steps = [
    { ...first, solution: 3 },
    { ...first, mistake: first.solution },
  ];
  const failures = await withJob(1, (_job, pool) => checkLesson(pool, undefined, { ...lesson, steps }, 5));
  expect(failures.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^the solution, 3, failed/),
    expect.stringMatching(/^the mistake, 10, passed/),
  ]);
});

it('the check draws fresh seeds and prints them', { tags: 'long' }, () => {
  const seeds = () => /Seeds: (\d+)/.exec(leaklab('lesson check 1').stderr)[1];
  expect(seeds()).not.toBe(seeds());
  expectMistake(leaklab('lesson check knitting'), /no lesson "knitting"/);
});

it('every step that release 0.1.0 could store progress for is still there', () => {
  const released = JSON.parse(readFileSync('lessons/testing/released-steps.json', 'utf8'));
  for (const [name, ids] of Object.entries(released))
    expect(
      findLesson(name).steps.map(({ id }) => id),
      name,
    ).toEqual(expect.arrayContaining(ids));
});
