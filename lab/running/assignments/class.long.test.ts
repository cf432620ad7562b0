import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { openZip } from '../../traces/formats/zip.ts';
import { withJob } from '../../workers/pool.ts';
import { newAssignment, seedOf } from './assignment.ts';
import { readClassList } from './class-list.ts';
import { findTask, TASK_NAMES } from './exercises.ts';
import { gather } from './gathering.ts';
import { openWork, writeHandIn } from './hand-in.ts';
import { marksAsCsv, summarise } from './mark-sheet.ts';
import { mark } from './marking.ts';
import { classOf, fileOf, handedOut, keyFoundIn, trueAnswer } from './testing/class.ts';

const TASK = 'first-round';

function expectNoSecrets(bytes, assignment, student, task) {
  const key = trueAnswer(assignment, student, task);
  const seed = String(seedOf(assignment, student, findTask(task)));
  const secrets = [key, assignment.secret].flatMap((hex) => [hex, Buffer.from(hex, 'hex')]);
  expect([...secrets, seed, '"key"', '"seed"'].filter((secret) => bytes.includes(secret))).toEqual([]);
}

test('300 students get different files; some solve theirs, and bad hand-ins stop no other', () =>
  withJob(2, async (job) => {
    const rows = classOf(300).map(({ id, name }, index) => `${{ 0: '=1+1', 1: '<b>' }[index] ?? name};${id}`);
    const { students } = await readClassList(
      fileOf('class.csv', `\ufeffName;Student ID\r\n${rows.join('\r\n')}\r\n;\r\n`),
    );
    const assignment = newAssignment('Lab 2', [TASK], students);
    const { members, bytesFor } = await handedOut(job, assignment);
    expect(members.size).toBe(600);

    const files = [];
    const beginnings = new Set();
    for (const student of students) {
      const bytes = await bytesFor(student, TASK);
      expectNoSecrets(bytes, assignment, student, TASK);
      files.push(fileOf('first-round.npz', bytes));
      beginnings.add(
        Buffer.from(await (await openZip(files.at(-1))).get('traces.npy').read(128, 64)).toString('hex'),
      );
    }
    expect(beginnings.size).toBe(300);
    expect(new Set(students.map((student) => trueAnswer(assignment, student, TASK))).size).toBe(300);

    const solve = (index, traces) => keyFoundIn(job, files[index], 'cpa', { traces });
    const handIn = async (index, answer) =>
      writeHandIn((await openWork(files[index])).sheet, { [TASK]: { answer, reason: 'CPA.' } });
    const sent = {};
    for (const index of [0, 1, 2, 150, 299]) sent[`${index}.json`] = await handIn(index, await solve(index));
    sent['half.json'] = await handIn(3, (await solve(3)).slice(0, 16).padEnd(32, '?'));
    sent['damaged.json'] = (await handIn(4, await solve(4))).slice(0, -40);
    sent['2 (1).json'] = await handIn(2, await solve(2));
    sent['copied.json'] = await handIn(5, await solve(150));
    for (let index = 10; index < 140; index++) sent[`${index}.json`] = await handIn(index, '');

    const marks = await mark(
      assignment,
      await gather(Object.entries(sent).map((file) => fileOf(...file))),
      {},
    );
    expect(summarise(marks)).toBe('Handed in: 137 of 300. Flagged: 2. Files that could not be marked: 1.');
    const { data } = Papa.parse(marksAsCsv(assignment, marks), { header: true, skipEmptyLines: true });
    expect([0, 1, 2, 150, 299, 3, 4, 10].map((index) => data[index].Percent)).toEqual([
      ...Array(5).fill('100'),
      '50',
      '',
      '0',
    ]);
    expect(data.slice(0, 2).map(({ Name }) => Name)).toEqual(["'=1+1", '<b>']);
    expect(data[2].Flags).toMatch(/^duplicate/);
    expect(data[5].Flags).toMatch(/^another student’s.* Student 151 /);
    expect(Number(data[5].Percent)).toBeLessThan(30);
    expect(data[300]).toMatchObject({
      Status: 'not marked',
      File: 'damaged.json',
      Flags: expect.stringContaining('damaged'),
    });
  }));

const SOLUTIONS = {
  pin: ['pin-cpa'],
  'first-round': ['cpa'],
  'last-round': ['cpa-last-round'],
  'few-traces': ['template'],
  masked: ['cpa-second-order'],
  misaligned: ['cpa', { prepare: ['align'] }],
};

test.each(TASK_NAMES)(
  'the task %s is solved from its file alone, which is the same each time it is made',
  (task) =>
    withJob(2, async (job) => {
      const assignment = newAssignment('Lab', [task], classOf(1));
      const [student] = assignment.students;
      const make = async () => (await handedOut(job, assignment)).bytesFor(student, task);
      const bytes = await make();
      expect(bytes.equals(await make())).toBe(true);
      expect(Math.abs(Math.log(bytes.length / 1000 / findTask(task).kilobytes))).toBeLessThan(0.5);
      expectNoSecrets(bytes, assignment, student, task);
      const found = await keyFoundIn(job, fileOf('task.npz', bytes), ...SOLUTIONS[task]);
      expect(found, `with the secret ${assignment.secret}`).toBe(trueAnswer(assignment, student, task));
    }),
);
