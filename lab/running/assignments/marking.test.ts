import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { defenceNamed } from '../../../lessons/challenges/testing/answers.ts';
import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { loadModule } from '../../platform/binaries.ts';
import { BlobDestination } from '../../traces/export/blob.ts';
import { writeZip } from '../../traces/formats/zip.ts';
import { newAssignment } from './assignment.ts';
import { gather } from './gathering.ts';
import { writeHandIn } from './hand-in.ts';
import { sheetOf } from './handout.ts';
import { marksAsCsv } from './mark-sheet.ts';
import { mark } from './marking.ts';
import { classOf, fileOf, handInOf, trueAnswer } from './testing/class.ts';

const TASK = 'last-round';
const assignment = newAssignment('Lab', [TASK], classOf(20));
const { students } = assignment;
const keyOf = (index) => trueAnswer(assignment, students[index], TASK);
const work = (index, answer, reason = '', now = undefined) =>
  handInOf(assignment, students[index], { [TASK]: { answer, reason } }, now);
const marked = async (files, set = assignment) =>
  mark(set, await gather(Object.entries(files).map((file) => fileOf(...file))), {});
const kindsOf = ({ flags }) => flags.map(({ kind }) => kind);

test('each right byte counts, of the key or of the last round key', async () => {
  const roundKey = toHex(new Aes(await loadModule('aes/core')).lastRoundKey(Buffer.from(keyOf(2), 'hex')));
  const { rows } = await marked({
    a: work(0, keyOf(0).toUpperCase()),
    b: work(1, keyOf(1).slice(0, 8).padEnd(32, '?')),
    c: work(2, `??${roundKey.slice(2)}`),
    d: work(3, ''),
  });
  expect(rows.slice(0, 5).map(({ counted }) => counted?.percent)).toEqual([100, 25, 93.8, 0, undefined]);
  expect(rows.flatMap(kindsOf)).toEqual([]);
});

test('of two hand-ins the later counts, in whichever order they come', async () => {
  const early = work(0, keyOf(0), '', new Date(1e12));
  const late = work(0, '', '', new Date(2e12));
  for (const files of [
    { a: early, b: late },
    { a: late, b: early },
  ]) {
    const [row] = (await marked(files)).rows;
    expect(row.counted.percent).toBe(0);
    expect(row.flags).toEqual([{ kind: 'duplicate', detail: expect.stringContaining('would get 100%') }]);
  }
});

test('one hand-in that is given twice, or copied, is no duplicate', async () => {
  const text = work(0, keyOf(0));
  const files = ['a', 'a', 'copy of a'].map((name) => fileOf(name, text));
  const { rows, refused } = await mark(
    assignment,
    await gather([...files, fileOf('b', ''), fileOf('b', '')]),
    {},
  );
  expect(rows[0]).toMatchObject({ counted: { percent: 100 }, flags: [] });
  expect(refused).toHaveLength(1);
});

test('another student’s key, trace file, hand-in or words are flagged', async () => {
  const reason =
    'The weight of the input of the last S-box follows the power, so I correlated it with every sample.';
  const { rows, refused } = await marked({
    key: work(0, keyOf(1).slice(0, 16).padEnd(32, '?')),
    renamed: writeHandIn({ ...sheetOf(assignment, students[1]), student: students[2] }, {}),
    'Student 4_123_assignsubmission_file/student-17.json': work(16, keyOf(16)),
    'Student 18_124_assignsubmission_file/work.json': work(17, keyOf(17), reason),
    words: work(18, keyOf(18), reason.toUpperCase()),
  });
  const flagged = rows
    .filter(({ flags }) => flags.length > 0)
    .map((row) => [row.student.name, ...kindsOf(row)]);
  expect(flagged).toEqual([
    ...[1, 3, 4, 17].map((number) => [`Student ${number}`, 'another student’s']),
    ...[18, 19].map((number) => [`Student ${number}`, 'same reasons']),
  ]);
  expect(rows[0].flags[0].detail).toContain('the key of Student 2 ');
  expect([rows[1].counted, rows[2].counted]).toEqual([undefined, undefined]);
  expect(refused).toEqual([
    { file: 'renamed', problem: expect.stringContaining('trace file of Student 2 ') },
  ]);
});

test('files that are nobody’s are listed with the cause, and a zip of hand-ins is opened', async () => {
  const zip = new BlobDestination();
  const member = async function* (text) {
    yield Buffer.from(text);
  };
  await writeZip(await zip.open(), [
    ['in/a.json', member(work(0, keyOf(0)))],
    ['in/.DS_Store', member('x')],
  ]);
  const { rows, refused } = await marked({
    'broken.zip': 'PK\x03\x04',
    'all.zip': zip.blob,
    'essay.pdf': '%PDF',
    'empty.json': '',
    'old.json': handInOf(newAssignment('Lab', [TASK], students), students[1], {}),
    'guest.json': handInOf(assignment, { id: 'g', name: 'Guest' }, {}),
  });
  expect(rows[0].counted).toMatchObject({ percent: 100, file: 'all.zip/in/a.json' });
  expect(refused.map(({ problem }) => problem)).toEqual(
    ['damaged', 'a PDF', 'is empty', 'another secret', 'not in the class list'].map((cause) =>
      expect.stringContaining(cause),
    ),
  );
});

test('no name, reason or file name becomes a formula in the CSV', async () => {
  const named = newAssignment(
    'Lab',
    [TASK],
    ['=1+1', '<b>', 'a;=2'].map((name) => ({ id: name, name })),
  );
  const files = {
    '@file': handInOf(named, named.students[0], { [TASK]: { reason: '-1\n"+2"' } }),
    '+other': '',
  };
  const csv = marksAsCsv(named, await marked(files, named));
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map((row) => [row.Name, row.Status, row.Percent, row.File])).toEqual([
    ["'=1+1", 'marked', '0', "'@file"],
    ['<b>', 'missing', '', ''],
    ['a;=2', 'missing', '', ''],
    ['', 'not marked', '', "'+other"],
  ]);
  expect(data[0][`${TASK}: reasons`]).toBe('\'-1\n"+2"');
  expect(data.flatMap(Object.values).filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
  expect(csv).toContain('"a;=2"');
});

const defence = { ...defenceNamed('key-in-hex'), mostCycles: 1000, par: 200 };
const defended = newAssignment('Lab', [defence], students);
const codeOf = (index, answer, now) =>
  handInOf(defended, students[index], { [defence.name]: { answer } }, now);

/** Stands in for the judge, whom the long tests use: code holds in as many cycles as it names. */
async function markedCode(files, asked = []) {
  async function judge(_, source, seed) {
    asked.push([source, seed]);
    const cycles = Number(/\d+/.exec(source)?.[0]);
    return cycles ? { outcome: 'passes', message: '', cycles } : { outcome: 'failed', message: 'No.' };
  }
  return mark(defended, await gather(Object.entries(files).map((file) => fileOf(...file))), { judge });
}

test('code that holds gets 60 points at the budget and 100 at par, and copies of it are flagged', async () => {
  const sources = [
    'f(1000);',
    'f(600);',
    'f(200);',
    'f(50);',
    '/* mine */ f (600) ; // too',
    'f();',
    defence.starter,
    `// new\n${defence.starter}`,
  ];
  const { rows } = await markedCode(
    Object.fromEntries(sources.map((source, index) => [index, codeOf(index, source)])),
  );
  expect(rows.slice(0, 7).map(({ counted }) => counted.percent)).toEqual([60, 80, 100, 100, 80, 0, 0]);
  expect(rows.slice(0, 8).map(kindsOf)).toEqual([
    [],
    ['same code'],
    [],
    [],
    ['same code'],
    ['not judged'],
    [],
    [],
  ]);
});

test('only the code that counts is judged, on a seed that is the student’s own and always the same', async () => {
  const files = {
    a: codeOf(0, 'f(1);', new Date(1e12)),
    b: codeOf(0, 'f(2);', new Date(2e12)),
    c: codeOf(1, 'f(2);'),
  };
  const asked = [];
  await markedCode(files, asked);
  await markedCode(files, asked);
  expect(asked.map(([source]) => source)).toEqual(Array(4).fill('f(2);'));
  expect(asked.slice(2)).toEqual(asked.slice(0, 2));
  expect(asked[0][1]).not.toBe(asked[1][1]);
});
