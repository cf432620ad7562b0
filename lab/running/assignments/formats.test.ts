import { hkdfSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSource } from '../../../cli/support/disk.ts';
import { workspace } from '../../../cli/testing/command.ts';
import { ASSIGNMENT, newAssignment, seedOf } from './assignment.ts';
import { readDocument } from './documents.ts';
import { findTask } from './exercises.ts';
import { gather } from './gathering.ts';
import { openWork, partsOf, writeHandIn } from './hand-in.ts';
import { sheetOf } from './handout.ts';
import { mark } from './marking.ts';
import { classOf, fileOf, trueAnswer } from './testing/class.ts';

const bytesOf = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const fixture = (name) => fileOf(name, bytesOf(name));
const assignment = await readDocument(ASSIGNMENT, fixture('assignment-1.json'));
const [student] = assignment.students;
const { cwd, numpy, write } = workspace();

/** A trace set laid out as version 1 is, with the fixture as its `meta`. NumPy writes it, so it cannot follow our writer. */
function firstSheet() {
  write('meta.json', bytesOf('sheet-1.json'));
  numpy(`
blocks = np.zeros((10, 16), 'u1')
meta = np.fromfile('meta.json', 'u1')
np.savez('sheet-1', traces=np.zeros((10, 555), '<i2'), inputs=blocks, outputs=blocks, meta=meta)`);
  return openSource(join(cwd, 'sheet-1.npz'));
}

test('version 1 of an assignment, its sheet and its hand-in open, and give the same mark', async () => {
  expect((await openWork(firstSheet())).sheet).toEqual(sheetOf(assignment, student));
  const { rows } = await mark(assignment, await gather([fixture('hand-in-1.json')]), {});
  expect(rows.map(({ counted }) => counted?.percent)).toEqual([62.5, undefined]);
  expect(rows[0].counted.marks[1]).toMatchObject({
    right: 12,
    of: 16,
    reason: 'Templates from a second device.',
  });
});

test('a key and a seed are HKDF-SHA-256 of the secret, under labels of their own', () => {
  const derived = (purpose, length) =>
    Buffer.from(
      hkdfSync(
        'sha256',
        Buffer.from(assignment.secret, 'hex'),
        'leaklab assignment 1',
        `["${purpose}","s1001","masked"]`,
        length,
      ),
    );
  expect(trueAnswer(assignment, student, 'masked')).toBe(derived('key', 16).toString('hex'));
  expect(BigInt(seedOf(assignment, student, findTask('masked')))).toBe(
    derived('seed', 8).readBigUInt64BE() >> 11n,
  );
});

test('each assignment draws a secret of its own', () => {
  const [one, other] = [1, 2].map(() => newAssignment('Lab', ['pin'], classOf(2)));
  expect(one.secret).not.toBe(other.secret);
});

test('a hand-in survives an editor that only saves it again, but not a change or a newer version', async () => {
  const text = bytesOf('hand-in-1.json').toString();
  const open = (contents) => openWork(fileOf('a.json', contents));
  expect(await open(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(await open(text));
  await expect(open(text.replace('3264', '3265'))).rejects.toThrow('was edited');
  await expect(open(text.replace('"version": 1', '"version": 3'))).rejects.toThrow('from a newer LeakLab');
  await expect(open(bytesOf('assignment-1.json'))).rejects.toThrow('a lecturer’s assignment file');
  await expect(open(text + ' '.repeat(2 ** 21))).rejects.toThrow('larger than 2 MiB');
});

test('answers are read as people write them, and one of the wrong form is refused before it is handed in', () => {
  const key = findTask('masked');
  const pin = findTask('pin');
  expect(partsOf(key, `0x0A, 0xff:?? ${'00'.repeat(13)}`).slice(0, 4)).toEqual([10, 255, null, 0]);
  expect(partsOf(pin, '3132333435363738')).toEqual(partsOf(pin, '1234-5678'));
  const sheet = sheetOf(assignment, student);
  expect(() => writeHandIn(sheet, { pin: { answer: '1234567' } })).toThrow('must be 8 digits');
  expect(() => writeHandIn(sheet, { 'few-traces': { answer: `g${'0'.repeat(32)}` } })).toThrow(
    '32 hex digits',
  );
  expect(() => writeHandIn(sheet, { pin: { reason: 'x'.repeat(5001) } })).toThrow('may have 5,000');
  expect(() => writeHandIn(sheet, { masked: {} })).toThrow('has no task "masked"');
});
