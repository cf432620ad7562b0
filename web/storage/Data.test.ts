import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

// Students hold files like this one. It must open, whole, in every release.
const FIXTURE = readFileSync('web/storage/testing/backup-v1.json', 'utf8');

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
  await page.getByText('holds 1 passed step and 1 note').waitFor();
  expect(await saved(page)).toEqual(JSON.parse(FIXTURE));

  for (const [text, message] of [
    [FIXTURE.slice(0, -20), 'a.json is damaged'],
    [FIXTURE.replace('"version": 1', '"version": 2'), 'from a newer LeakLab'],
    [FIXTURE, '0 new notes'],
    [FIXTURE.replace('true', 'false').replace('second line', 'another line'), '1 new note.'],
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

it('two tabs that edit one note keep each other’s work', { tags: 'long' }, async () => {
  const data = await visit('#/data');
  await give(data, FIXTURE);
  await data.getByText('1 new note').waitFor();
  const [one, other] = [await data.context().newPage(), await data.context().newPage()];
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
