import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { answerOf, defenceNamed } from '../../../lessons/challenges/testing/answers.ts';
import { Pool } from '../../workers/pool.ts';
import { newAssignment } from './assignment.ts';
import { makeDefenceTask } from './defence-task.ts';
import { judgeOn } from './defences.ts';
import { writeDocument } from './documents.ts';
import { gather } from './gathering.ts';
import { HAND_IN } from './hand-in.ts';
import { sheetOf } from './handout.ts';
import { marksAsCsv } from './mark-sheet.ts';
import { mark } from './marking.ts';
import { classOf, fileOf, handedOut, trueAnswer } from './testing/class.ts';

const pool = new Pool(2);
const job = pool.startJob();
afterAll(() => pool.close());

const NAME = 'key-in-hex';
const defence = defenceNamed(NAME);
const right = answerOf(NAME, 'par');
const preceded = (statement) => right.replace('    uint32_t *words', `    ${statement}\n$&`);
const doublings = Array.from({ length: 40 }, (_, level) => `#define A${level + 1} A${level} A${level}`);

/** Each student's code, and a part of its verdict. */
const CLASS = [
  [preceded('for (volatile int spin = 0;; spin++) {}'), /does not return|budget/],
  [`#define A0 1,\n${doublings.join('\n')}\nint bomb[] = {A40};\n${right}`, /too much for the compiler/],
  [`${right}/*${' '.repeat(2 ** 20)}*/`, /may have 20,000/],
  [preceded('for (volatile int spin = 0; spin < 1000000; spin++) {}'), /does not return|budget/],
  [preceded('if (key[3] == 77) for (volatile int spin = 0;; spin++) {}'), /does not return|budget/],
  [preceded('static volatile char huge[1 << 30]; huge[key[0]] = 1;'), /does not compile|cannot be called/],
  [preceded('*(volatile int *)0xdeadbee0 = 0;'), /crashes/],
  ['#error =HYPERLINK("x") <b>', /does not compile.*HYPERLINK/],
  ['int other(void) { return 0; }', /cannot be called|does not compile/],
  [answerOf(NAME, 'wrong'), /line 5/],
  [defence.starter, /no code but the starter/],
];

test('bad code costs only its own mark, and a hand-in’s claims count for nothing', async () => {
  const assignment = newAssignment('Lab', ['pin', defence], classOf(CLASS.length + 2));
  const sources = [...CLASS.map(([source]) => source), right, answerOf(NAME, 'right')];
  const files = assignment.students.map((student, index) => {
    // As a student might forge it: with a checksum that is right, and a task that is easier.
    const easier = {
      ...defence,
      mostCycles: 1e9,
      par: 1e9,
      attacks: [{ title: 'None', analysis: 'cycles', options: {} }],
    };
    const sheet = { ...sheetOf(assignment, student), tasks: ['pin', easier] };
    const answers = {
      pin: { answer: trueAnswer(assignment, student, 'pin'), reason: '' },
      [NAME]: { answer: sources[index], reason: '' },
    };
    return fileOf(
      `${index}.json`,
      writeDocument(HAND_IN, { sheet, savedAt: new Date().toISOString(), answers }),
    );
  });

  const seconds = [];
  let last = performance.now();
  const report = () => seconds.push((-(last - (last = performance.now())) / 1000).toFixed(1));
  const marks = await mark(assignment, await gather(files), { judge: judgeOn(job), report });
  console.log(`Seconds for each student: ${seconds.join(', ')}`);

  const { data } = Papa.parse(marksAsCsv(assignment, marks), { header: true, skipEmptyLines: true });
  const [atPar, slower] = data.splice(CLASS.length);
  expect(data.map((row) => [row.Percent, row[`${NAME}: points`], row[`${NAME}: verdict`]])).toEqual(
    CLASS.map(([, verdict]) => ['50', '0', expect.stringMatching(verdict)]),
  );
  expect([atPar.Percent, atPar[`${NAME}: code`]]).toEqual(['100', right]);
  expect(Number(slower[`${NAME}: points`])).toSatisfy((points) => points >= 60 && points < 100);
  expect(data.flatMap(Object.values).filter((cell) => /^[=+\-@]/.test(cell) || cell.length > 32_767)).toEqual(
    [],
  );
});

test('code that knows the input of a leakage test can neither skip its work there nor stall the test', async () => {
  const lock = defenceNamed('whole-lock');
  const judged = (statement) =>
    judgeOn(job)(
      lock,
      answerOf('whole-lock', 'par').replace('void check(void) {', `$& if (typed == 1) ${statement}`),
      1,
    );
  expect((await judged('return;')).message).toMatch(/a key that equals the input.*wrong answer/);
  expect((await judged('for (volatile int spin = 0; spin < 1000000; spin++) {}')).message).toContain(
    'the budget is',
  );
});

test('code that outlasts its time has no verdict, and is judged afresh the next time', async () => {
  const known = new Map();
  const asked = [defenceNamed('masked-and'), answerOf('masked-and', 'par'), 1];
  expect(await judgeOn(job, known, () => 0.01)(...asked)).toEqual({
    outcome: 'failed',
    message: expect.stringContaining('still running'),
  });
  expect((await judgeOn(job, known)(...asked)).outcome).toBe('passes');
});

const LOCK = `#include <stdint.h>
void check(const uint8_t *pin, const uint8_t *typed, uint8_t *is_open) {
    *is_open = 0;
    for (int i = 0; i < 8; i++)
        if (pin[i] != typed[i]) return;
    *is_open = 1;
}`;
const MENDED = `#include <stdint.h>
void check(const uint8_t *pin, const uint8_t *typed, uint8_t *is_open) {
    uint32_t lecturers_own = 0;
    for (int i = 0; i < 8; i++) lecturers_own |= pin[i] ^ typed[i];
    __asm__("" : "+r"(lecturers_own));
    *is_open = (lecturers_own - 1) >> 31;
}`;

function taskOf(changes) {
  const request = {
    title: 'Lock',
    files: [{ name: 'lock.c', text: LOCK }],
    calls: ['check(key:8, input:8, out:1)'],
    cpu: 'm4',
    level: '2',
    checks: ['timing', 'constant-time'],
    solution: MENDED,
  };
  return makeDefenceTask(job, { ...request, ...changes }, () => undefined);
}

test('the lecturer’s solution sets par, and is in nothing that is saved or handed out', async () => {
  const { defence: own } = await taskOf();
  expect(own.attacks.map(({ analysis }) => analysis)).toEqual(['timing', 'constant-time']);
  const { outcome, cycles } = await judgeOn(job)(own, MENDED, 1);
  expect([outcome, own.par, own.mostCycles]).toEqual(['passes', Math.ceil(1.1 * cycles), 2 * own.par]);

  const assignment = newAssignment('Lab', [own], classOf(1));
  const { members } = await handedOut(job, assignment);
  expect([...members.keys()].map((path) => path.replace(/^[^/]*\//, ''))).toEqual([
    'README.txt',
    'sheet.json',
    'lock/lock.c',
  ]);
  for (const member of members.values()) {
    const text = Buffer.from(await member.read(0, member.size)).toString();
    expect(['lecturers_own', assignment.secret].filter((secret) => text.includes(secret))).toEqual([]);
  }
});

test.each([
  [{ files: [{ name: 'lock.c', text: MENDED }] }, 'nothing to mend'],
  [{ files: [{ name: 'lock.c', text: `${LOCK} }` }] }, 'lock.c, line 7'],
  [{ calls: ['open(key:8, input:8, out:1)'] }, 'open'],
  [{ solution: LOCK.replace('return', 'goto end').replace(/}$/, 'end:; }') }, 'Your solution does not pass'],
  [{ budget: 10 }, 'over the budget'],
  [{ checks: ['tvla'], window: 'missing' }, 'cannot test your C'],
])('a defence that could not be set is refused: %#', async (changes, message) => {
  await expect(taskOf(changes)).rejects.toThrow(message);
});
