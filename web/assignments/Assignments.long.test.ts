import { expect, test } from 'vitest';
import { openZip } from '../../lab/traces/formats/zip.ts';
import { newAssignment } from '../../lab/running/assignments/assignment.ts';
import { classOf, fileOf, handInOf } from '../../lab/running/assignments/testing/class.ts';
import { button, expectAccessible, keyShown, runToEnd, visiting } from '../testing/app.ts';
import { file, saved } from './testing/files.ts';

const visit = visiting();
const PHONE = { viewport: { width: 390, height: 800 }, colorScheme: 'dark' };

test('a lecturer sets, a student solves and hands in, and the lecturer marks in another browser', async () => {
  const setting = await visit('#/assignments');
  await setting.getByLabel('Title').fill('Lab <i>2');
  await setting.getByLabel('Class list').fill('Name\tID\n<b>\t1\n=1+1\t1');
  await setting.getByRole('alert').getByText('row 3: "1" is also in row 2').waitFor();
  await setting
    .getByLabel('Or choose a CSV file')
    .setInputFiles(file('class.csv', 'Name;ID\r\n<b>;1\r\n=1+1;2\r\n'));
  await setting.getByText('2 students, from "Name", "ID"').waitFor();
  expect(
    await setting
      .getByRole('region', { name: 'The list as it was read' })
      .getByRole('cell')
      .allTextContents(),
  ).toEqual(['<b>', '1', '=1+1', '2']);
  await expectAccessible(setting);
  const secret = await saved(setting, 'Create and save the assignment');
  const members = await openZip(
    fileOf('students.zip', (await saved(setting, 'Make the students’ files')).buffer),
  );
  const [, own] = members.values();
  const traces = file('first-round.npz', await own.read(0, own.size));

  const student = await visit('#/hand-in', PHONE);
  await student.getByLabel('Choose a file').setInputFiles(traces);
  await student.getByText('This is the hand-in of <b> (1).').waitFor();
  await student.getByLabel('Your reasons').fill('<img src=x> The weight follows the power.');
  await student.getByRole('main').getByRole('link', { name: 'Your traces' }).click();
  await student.getByLabel('Choose files').setInputFiles(traces);
  await runToEnd(student);
  const key = await keyShown(student, 1);
  await student.goBack();
  await student.getByLabel('The key:').fill(key.slice(1));
  await button(student, 'Save the hand-in').click();
  await student.getByRole('alert').getByText('must be 32 hex digits').waitFor();
  await student.getByLabel('The key:').fill(key);
  const handIn = await saved(student, 'Save the hand-in');
  await expectAccessible(student);

  const marking = await visit('#/assignments', PHONE);
  await marking.getByLabel('Open an assignment file').setInputFiles(handIn);
  await marking.getByRole('alert').getByText('is a hand-in').waitFor();
  await marking.getByLabel('Open an assignment file').setInputFiles(secret);
  await marking
    .getByLabel('Add hand-ins')
    .setInputFiles([handIn, file('cut.json', handIn.buffer.subarray(0, 99))]);
  await marking.getByText('Handed in: 1 of 2. Flagged: 0. Files that could not be marked: 1.').waitFor();
  await marking
    .getByLabel('Add hand-ins')
    .setInputFiles([handIn, { ...handIn, name: 'copy.json' }, file('empty.json', '')]);
  await marking.getByText('Flagged: 0. Files that could not be marked: 2.').waitFor();
  await marking.getByText('first-round 16/16').click();
  const table = marking.getByRole('table', { name: 'Marks' });
  expect(await table.locator('tbody tr').allTextContents()).toEqual([
    expect.stringMatching(/^<b> 1100%.*<img src=x> The weight/),
    '=1+1 2missing',
  ]);
  expect(await marking.getByRole('main').locator('b, i, img').count()).toBe(0);
  await expectAccessible(marking);
  expect((await saved(marking, 'Save the marks as CSV')).buffer.toString()).toMatch(
    /"<b>","1","marked",100,.*\r\n"'=1\+1","2","missing"/,
  );
});

test('making a large class’s files shows its progress, and Cancel saves no part of them', async () => {
  const page = await visit('#/assignments');
  await page.getByLabel('Title').fill('Lab');
  await page.getByLabel('Class list').fill(
    classOf(1000)
      .map(({ name }) => name)
      .join('\n'),
  );
  await saved(page, 'Create and save the assignment');
  const downloads = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await button(page, 'Make the students’ files').click();
  await page.getByText('s left').waitFor();
  await button(page, 'Cancel').click();

  await page.getByLabel('Change the class list').setInputFiles(file('class.csv', 'Student 17\nStudent 1001'));
  await page.getByText(/^Not in the list \(999\): Student 1; .* Student 1000\.$/).waitFor();
  expect(downloads).toEqual([]);
  await saved(page, 'Take the list, and remove those 999');
  await saved(page, 'Undo');
  await page.getByText('A class of 1,000').waitFor();
  await page.getByLabel('Change the class list').setInputFiles(file('class.csv', 'Student 17'));
  await saved(page, 'Take the list, and remove those 999');
  await page.getByLabel('Name', { exact: true }).fill('Late');
  await saved(page, 'Add the student');
  await page.getByText('Added 1: Late.').waitFor();
  await expectAccessible(page);
  const members = await openZip(
    fileOf('students.zip', (await saved(page, 'Make the students’ files')).buffer),
  );
  expect(members.size).toBe(4);
  expect(downloads).toEqual([...Array(4).fill('lab-secret.json'), 'lab-students.zip']);
});

test('typed answers outlast a reload, and another file, with no dialog', async () => {
  const assignment = newAssignment('Lab', ['pin'], classOf(2));
  const [own, other] = assignment.students.map((student) =>
    file('a.json', handInOf(assignment, student, {})),
  );
  const page = await visit('#/hand-in');
  await page.getByLabel('Choose a file').setInputFiles(own);
  await page.getByLabel('Your reasons').fill('Typed, and not saved.');
  await page.getByLabel('Open another file').setInputFiles(other);
  await page.getByText('This is the hand-in of Student 2').waitFor();
  page.once('dialog', (leaving) => leaving.accept());
  await page.reload();
  await button(page, 'Go back to it').click();
  expect(await page.getByLabel('Your reasons').inputValue()).toBe('Typed, and not saved.');
});

test('over plain HTTP, the page says that the browser may hold a zip back', async () => {
  const page = await visit('#/assignments');
  await page.evaluate(() => Object.defineProperty(window, 'isSecureContext', { value: false }));
  await page.getByLabel('Title').fill('Lab');
  await page.getByLabel('Class list').fill('Student 1');
  await saved(page, 'Create and save the assignment');
  await saved(page, 'Make the students’ files');
  await page.getByText('may hold back lab-students.zip').waitFor();
});
