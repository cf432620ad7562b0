import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';
import { setupOf } from '../testing/first-key.ts';

// Students hold files like this one. It must open, whole, in every release.
const FIXTURE = readFileSync('web/storage/testing/backup-v1.json', 'utf8');
const FIXTURE_V2 = readFileSync('web/storage/testing/backup-v2.json', 'utf8');

const visit = visiting();
const give = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer: Buffer.from(text) });

async function saved(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save to a file').click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

it('a backup comes out as it went in, and neither a bad file nor an older one takes anything away', async () => {
  const page = await visit('#/data');
  await give(page, `\ufeff${FIXTURE}`);
  await page.getByText('holds 1 passed step, 1 note, 0 drafts and 0 saved runs').waitFor();
  expect(await saved(page)).toEqual({
    ...JSON.parse(FIXTURE),
    version: 2,
    drafts: [],
    firmware: [],
    runs: [],
  });

  for (const [text, message] of [
    [FIXTURE.slice(0, -20), 'a.json is damaged'],
    [FIXTURE.replace('"version": 1', '"version": 3'), 'from a newer LeakLab'],
    [FIXTURE, '0 new notes'],
    [FIXTURE.replace('true', 'false').replace('second line', 'another line'), '1 new note,'],
  ]) {
    await give(page, text);
    await page.getByText(message).waitFor();
  }
  const { progress, notebook } = await saved(page);
  expect([progress, notebook.map(({ note }) => note).sort()]).toEqual([
    JSON.parse(FIXTURE).progress,
    ['σ = 2\nanother line', 'σ = 2\nsecond line'],
  ]);
  await expectAccessible(page);
});

it('a good file beside a bad one is read and said to be, with its saved runs, and the browser is asked to keep it', async () => {
  const page = await visit('#/data');
  await page.evaluate(() => {
    navigator.storage.persist = async () => (window.wasAsked = true);
  });
  const files = Object.entries({ 'bad.json': '{', 'good.json': FIXTURE_V2 });
  await page
    .locator('input[type=file]')
    .setInputFiles(
      files.map(([name, text]) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) })),
    );
  await page
    .getByText('From good.json: progress in 1 lesson, 1 new note, 0 new drafts and 1 new run.')
    .waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(/^bad.json is damaged/);
  expect(await saved(page)).toEqual({ ...JSON.parse(FIXTURE_V2), drafts: [], firmware: [] });
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);

  await give(page, FIXTURE_V2.replace('second line', 'second line, and more'));
  await page.getByText('From a.json').waitFor();
  expect((await saved(page)).notebook).toMatchObject([{ note: 'σ = 2\nsecond line, and more' }]);
});

it('a step shows the newer of two drafts, with the key that it was for, and offers the other', async () => {
  const page = await visit('#/lesson/reading-a-trace/rounds');
  const field = page.locator('fieldset[name=task] input');
  await field.fill('7');
  const rounds = { answer: 9, hints: 0, attempts: 0, passed: false, changedAt: Date.now() + 60_000 };
  const progress = [{ lesson: 'reading-a-trace', seed: 1_234_567, current: 'rounds', steps: { rounds } }];
  await page.goto(page.url().replace(/lesson.*/, 'data'));
  await give(page, JSON.stringify({ ...JSON.parse(FIXTURE_V2), progress }));
  await page.getByText('From a.json').waitFor();
  await page.goBack();
  expect([await field.inputValue(), (await setupOf(page)).seed]).toEqual(['9', 1_234_567]);
  await page.getByRole('button', { name: 'Show the other answer' }).click();
  expect(await field.inputValue()).toBe('7');
});

it('two tabs that edit one note keep each other’s work', { tags: 'long' }, async () => {
  const data = await visit('#/data');
  await give(data, FIXTURE);
  await data.getByText('1 new note').waitFor();
  const one = await data.context().newPage();
  const other = await data.context().newPage();
  for (const tab of [one, other]) {
    await tab.goto(data.url().replace('data', 'playground'));
    await tab.getByLabel('Note', { exact: true }).waitFor();
  }
  await one.getByLabel('Title').fill('From one');
  await other.getByLabel('Note', { exact: true }).fill('From the other');
  await expect
    .poll(async () => (await saved(data)).notebook, { timeout: 60_000 })
    .toMatchObject([{ title: 'From one', note: 'From the other' }]);
});

it('a deleted note comes back whole after a reload', async () => {
  const page = await visit('#/data');
  await give(page, FIXTURE);
  await page.getByText('1 new note').waitFor();
  await page.goto(page.url().replace('data', 'playground'));
  await page.getByRole('button', { name: /^Delete/ }).click();
  await page.goto(page.url().replace(/#.*/, '#/data'));
  await page.getByText('0 notes').waitFor();
  await page.reload();
  await page.goBack();
  await button(page, 'Undo the deletion').click();
  await page.goto(page.url().replace(/#.*/, '#/data'));
  expect((await saved(page)).notebook).toEqual(JSON.parse(FIXTURE).notebook);
});
