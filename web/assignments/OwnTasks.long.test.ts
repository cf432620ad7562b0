import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from '../../emulator/testing/gcc.ts';
import { writeDocument } from '../../lab/running/assignments/documents.ts';
import { HAND_IN } from '../../lab/running/assignments/hand-in.ts';
import { fileOf } from '../../lab/running/assignments/testing/class.ts';
import { openZip } from '../../lab/traces/formats/zip.ts';
import { judgeCode } from '../challenges/testing/desk.ts';
import { button, expectAccessible, keyShown, runToEnd, visiting } from '../testing/app.ts';
import { file, saved } from './testing/files.ts';

const visit = visiting();
const SOLUTION = readFileSync('web/assignments/example/tag-solution.c', 'utf8');

async function setCall(page, title, name, argument) {
  const call = page.getByRole('group', { name: title });
  await call.getByLabel('Function').fill(name);
  await call.getByLabel('Function').blur();
  await call.getByLabel('Argument 1').selectOption(argument);
}

async function addFirmwareTask(page) {
  await page.getByRole('link', { name: 'Traces of your firmware' }).click();
  await page
    .getByLabel('Choose files')
    .setInputFiles(file('aes.elf', compile(['-O2', 'cli/testing/ordinary-aes.c'])));
  await page.getByLabel('The task’s title').fill('Our AES');
  await setCall(page, 'The measured call', 'encrypt', 'input:');
  await page.getByRole('button', { name: /^Add a call/ }).click();
  await setCall(page, 'Set-up call 1', 'set_key', 'key:');
  await page.getByLabel('Window').fill('0:400');
  await page.getByLabel('Noise').fill('1');
  await button(page, 'Try the task').click();
  await page.getByText('found all 16 bytes').waitFor();
  await expectAccessible(page);
  await button(page, 'Add it to the assignment').click();
}

async function addDefenceTask(page) {
  await page.getByRole('link', { name: 'A defence of your C' }).click();
  await button(page, 'Try the task').click();
  await page.getByText('Your solution holds').waitFor();
  await expectAccessible(page);
  await button(page, 'Add it to the assignment').click();
}

/** Another student's, whose code never returns, and whose sheet claims that any number of cycles will do. */
function forgedFrom(sheetFile) {
  const sheet = JSON.parse(sheetFile.buffer).body;
  Object.assign(sheet.tasks[1], { mostCycles: 1e9, par: 1e9 });
  const answer = `${SOLUTION.replace('uint32_t differences', 'for (;;) {}\n$&')}// <b>100 points</b>`;
  const answers = { 'check-the-tag': { answer, reason: '' } };
  return file('forged.json', writeDocument(HAND_IN, { sheet, savedAt: new Date().toISOString(), answers }));
}

test('a lecturer sets their own firmware and their own C, a student solves both, and the lecturer marks', async () => {
  const lecturer = await visit('#/assignments');
  await lecturer.getByLabel('Title').fill('Lab 3');
  await lecturer.getByLabel('Class list').fill('Student 1\nStudent 2');
  await lecturer.getByRole('checkbox', { checked: true }).uncheck();
  await addFirmwareTask(lecturer);
  await addDefenceTask(lecturer);
  await lecturer.getByText('2 tasks, which count equally').waitFor();
  await expectAccessible(lecturer);
  await saved(lecturer, 'Create and save the assignment');
  const members = await openZip(
    fileOf('students.zip', (await saved(lecturer, 'Make the students’ files')).buffer),
  );
  async function given(number, name) {
    const [, member] = [...members].find(
      ([path]) => path.startsWith(`student-${number}`) && path.endsWith(name),
    );
    return file(name, await member.read(0, member.size));
  }

  const student = await visit('#/own/traces');
  await student.getByLabel('Choose files').setInputFiles(await given(1, 'our-aes.npz'));
  await runToEnd(student);
  const key = await keyShown(student, 1);
  await student.goto(new URL('#/hand-in', student.url()).href);
  await student.getByLabel('Choose a file').setInputFiles(await given(1, 'sheet.json'));
  await student.getByLabel('The key:').fill(key);
  const desk = student.locator('.defence-desk');
  expect(await judgeCode(desk)).toContain('tag.c:7');
  expect(await judgeCode(desk, SOLUTION)).toContain('100 of 100 points');
  await expectAccessible(student);

  // The next day, in a new tab.
  const later = await student.context().newPage();
  await later.goto(student.url());
  await later.getByLabel('Choose a file').setInputFiles(await given(1, 'our-aes.npz'));
  await later.getByText('differences |=').waitFor();
  const handIn = await saved(later, 'Save the hand-in');

  await lecturer.getByLabel('Add hand-ins').setInputFiles([forgedFrom(await given(2, 'sheet.json')), handIn]);
  await lecturer.getByText('Handed in: 2 of 2. Flagged: 0.').waitFor();
  await lecturer.getByText('check-the-tag 0/100').click();
  const table = lecturer.getByRole('table', { name: 'Marks' });
  expect(await table.locator('tbody tr').allTextContents()).toEqual([
    expect.stringMatching(/^Student 1100%our-aes 16\/16 · check-the-tag 100\/100 in \d+ cycles/),
    expect.stringMatching(/^Student 20%.*does not return.*<b>100 points/s),
  ]);
  await lecturer.setViewportSize({ width: 390, height: 720 });
  await expectAccessible(lecturer);
});
