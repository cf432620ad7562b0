import { expect, test } from 'vitest';
import { TASK_NAMES } from '../../lab/running/assignments/exercises.ts';
import { defenceSchema } from '../../lab/running/assignments/own-tasks.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { CHALLENGES } from './catalogue.ts';
import { GRADES } from './challenge.ts';
import { DEFENCES } from './defences.ts';
import { answerOf, judged } from './testing/answers.ts';

test('the defences rise in grade, can be set in an assignment, and share no name with anything else', () => {
  const grades = DEFENCES.map(({ grade }) => GRADES.indexOf(grade));
  expect(grades).toEqual(grades.toSorted());
  expect(new Set(grades).size).toBe(GRADES.length);
  for (const { defence } of DEFENCES) expect(defenceSchema.parse(defence)).toEqual(defence);
  const names = [
    ...DEFENCES.map(({ defence }) => defence.name),
    ...CHALLENGES.map(({ name }) => name),
    ...TASK_NAMES,
  ];
  expect(new Set(names).size).toBe(names.length);
});

test('the first defence is won without a branch, and lost with one', () =>
  withJob(2, async (job) => {
    const held = await judged(job, 'key-in-hex', answerOf('key-in-hex', 'par'), 1);
    expect(held.verdict.passes, held.verdict.message).toBe(true);
    const broken = await judged(job, 'key-in-hex', answerOf('key-in-hex', 'wrong'), 1);
    expect(broken.findings[0]).toMatchObject({ file: 'hex.c', line: 5, kind: 'branch' });
  }));
