import { afterAll, expect, test } from 'vitest';
import { compile } from '../../../emulator/testing/gcc.ts';
import { experimentOn } from '../../catalogue.ts';
import { firmwareDevice } from '../../core/firmware.ts';
import { openZip } from '../../traces/formats/zip.ts';
import { Pool } from '../../workers/pool.ts';
import { ASSIGNMENT, keyOf, newAssignment, seedOf } from './assignment.ts';
import { readDocument, writeDocument } from './documents.ts';
import { makeFirmwareTask } from './firmware-task.ts';
import { gather } from './gathering.ts';
import { openWork, writeHandIn } from './hand-in.ts';
import { mark } from './marking.ts';
import { classOf, fileOf, handedOut, keyFoundIn } from './testing/class.ts';

const pool = new Pool(2);
const job = pool.startJob();
afterAll(() => pool.close());

const aes = compile(['-O2', 'cli/testing/ordinary-aes.c']);
const other = compile(['-O1', 'lab/running/assignments/testing/lecturer.c']);

function taskOn(file, calls, settings = {}, secret = 'key') {
  const device = firmwareDevice({ name: 'course.elf', file, calls });
  const experiment = experimentOn({ device, noise: 1, traces: 200, ...settings });
  return makeFirmwareTask(job, { title: 'Our own', secret, wantsOutputs: true, experiment }, () => undefined);
}

test('each student finds a key of their own in traces of the lecturer’s AES, and is given nothing else', async () => {
  const task = await taskOn(aes, ['set_key(key:16)', 'encrypt(input:16)'], { window: '0:400' });
  expect(task).toMatchObject({ name: 'our-own', size: 16, hasOutputs: true });
  expect(task.teaches).toContain('(CPA)" found all 16 bytes');
  const text = writeDocument(ASSIGNMENT, newAssignment('Lab', [task], classOf(2)));
  const assignment = await readDocument(ASSIGNMENT, fileOf('lab-secret.json', text));
  const { members, bytesFor } = await handedOut(job, assignment);
  expect(members.size).toBe(4);

  const keys = [];
  const handIns = [];
  for (const student of assignment.students) {
    const bytes = await bytesFor(student, 'our-own');
    const key = Buffer.from(keyOf(assignment, student, task));
    const seed = String(seedOf(assignment, student, task));
    const kept = [
      key,
      key.toString('hex'),
      seed,
      assignment.secret,
      'set_key',
      'CPA',
      task.firmware.file.slice(0, 40),
    ];
    expect(kept.filter((secret) => bytes.includes(secret))).toEqual([]);
    const file = fileOf('our-own.npz', bytes);
    keys.push(await keyFoundIn(job, file, 'cpa'));
    expect(keys.at(-1)).toBe(key.toString('hex'));
    const handIn = writeHandIn((await openWork(file)).sheet, { 'our-own': { answer: keys[0] } });
    handIns.push(fileOf(`${student.id}.json`, handIn));
  }
  expect(keys[0]).not.toBe(keys[1]);
  const [solver, copier] = (await mark(assignment, await gather(handIns), {})).rows;
  expect([solver.counted.percent, copier.counted.percent < 30]).toEqual([100, true]);
  expect(copier.flags[0].detail).toContain('the key of Student 1');
});

test('outputs from which the key could be worked out are left out of the files', async () => {
  const task = await taskOn(other, ['whiten(key:8, input:8, out:8)']);
  expect([task.hasOutputs, task.teaches]).toEqual([false, expect.stringContaining('leave out the outputs')]);
  const assignment = newAssignment('Lab', [task], classOf(1));
  const bytes = await (await handedOut(job, assignment)).bytesFor(assignment.students[0], 'our-own');
  const outputs = (await openZip(fileOf('a.npz', bytes))).get('outputs.npy');
  expect(Buffer.from(await outputs.read(0, outputs.size)).toString()).toMatch(/\(200, ?0,?\)/);
});

test('a PIN is drawn as digits, and found as digits', async () => {
  const task = await taskOn(other, ['check_pin(key:8, input:8, out:1)'], { traces: 600 }, 'PIN');
  expect(task.teaches).toContain('found all 8 digits');
  const assignment = newAssignment('Lab', [task], classOf(1));
  expect(Buffer.from(keyOf(assignment, assignment.students[0], task)).toString()).toMatch(/^\d{8}$/);
});

test.each([
  ['takes no key', ['whiten(hex:0102030405060708, input:8, out:8)'], {}, 'give that argument as key:N'],
  [
    'reads only part of its key',
    ['whiten(key:12, input:8, out:8)'],
    {},
    'depend on 4 of the secret’s 12 bytes',
  ],
  [
    'is traced before it reads the key',
    ['whiten(key:8, input:8, out:8)'],
    { window: '0:1' },
    'a wider window',
  ],
  ['would give huge files', ['whiten(key:8, input:8, out:8)'], { traces: 1e6 }, 'the limit is 64 MB'],
])('firmware that %s is refused', async (_, calls, settings, message) => {
  await expect(taskOn(other, calls, settings)).rejects.toThrow(message);
});
