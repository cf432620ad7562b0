// What release 0.1.0 left in a browser, and the backup that it saved there. They must open, whole, in every later one.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { button, visiting } from '../testing/app.ts';

const FOLDER = 'lab/testing/release-0.1.0';
const BACKUP = JSON.parse(readFileSync(`${FOLDER}/backup.json`, 'utf8'));
/** By database, object store and key. */
const RECORDS = JSON.parse(gunzipSync(readFileSync(`${FOLDER}/databases.json.gz`)));

const visit = visiting();

async function fill(databases) {
  for (const [name, stores] of Object.entries(databases)) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(storeName);
        for (const [key, record] of Object.entries(records)) store.put(record, key);
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }
}

async function backupOf(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save to a file').click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

async function expectBackupOf(page) {
  const { progress, notebook } = BACKUP;
  expect(await backupOf(page)).toMatchObject({ progress, notebook });
}

it('its progress and its notebook are all there, and each of its saved runs is drawn', async () => {
  const page = await visit('licence.txt');
  const address = new URL('.', page.url());
  await page.evaluate(fill, RECORDS);
  await page.goto(`${address}#/data`);
  await expectBackupOf(page);

  const failure = page.getByText('This page could not be shown');
  for (const { value } of Object.values(RECORDS['leaklab-runs'].runs)) {
    const { explanation, total } = JSON.parse(value.text).sides[0].frames.at(-1);
    await page.goto(`${address}#/present/v1/saved.${value.id}`);
    await page
      .getByText(explanation ?? `Of ${total} tries`)
      .or(failure)
      .first()
      .waitFor();
    expect(await failure.count(), value.title).toBe(0);
  }
});

it('its backup comes out as it went in', async () => {
  const page = await visit('#/data');
  await page.locator('input[type=file]').setInputFiles(`${FOLDER}/backup.json`);
  await page.getByText('1 new note').waitFor();
  await expectBackupOf(page);
});

it('an option that passed a step which now asks for C stays passed and kept, beside the new code', async () => {
  const lesson = 'a-pin-digit-by-digit';
  const defence = { answer: 'all', hints: 1, attempts: 2, passed: true };
  const progress = { ...BACKUP.progress[0], lesson, current: 'defence', steps: { defence } };
  const [{ version }] = Object.values(RECORDS.leaklab.progress);

  const page = await visit('licence.txt');
  const address = new URL('.', page.url());
  await page.evaluate(fill, {
    leaklab: { ...RECORDS.leaklab, progress: { [lesson]: { version, value: progress } } },
  });
  await page.goto(`${address}#/lesson/${lesson}`);
  await page.getByRole('link', { name: 'Mend the lock (done)' }).waitFor();
  await page.getByText('You passed this step as a question').waitFor();
  const editor = page.getByRole('textbox', { name: 'Your C' });
  expect(await editor.textContent()).toContain('int pins_match(');
  await editor.fill('int mine;');

  await page.goto(`${address}#/data`);
  const buffer = Buffer.from(JSON.stringify({ ...BACKUP, progress: [progress] }));
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'old.json', mimeType: 'application/json', buffer });
  await page.getByText('1 lesson').first().waitFor();
  expect((await backupOf(page)).progress).toMatchObject([
    { lesson, steps: { defence: { ...defence, written: { draft: 'int mine;' } } } },
  ]);
});

// The other views have their runs in the browser's records. That release could save no run of the game.
it.each([
  ['glitch', 'The lock opened for the wrong PIN 80000000'],
  ['point', 'No output could be read early'],
  ['scalar', 'One trace spelt out the scalar'],
  ['success', 'noise 4'],
])('its file of a run with the %s view is taken in and drawn', async (view, words) => {
  const page = await visit('#/teach/runs');
  const buffer = gunzipSync(readFileSync(`${FOLDER}/run-${view}.json.gz`));
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer });
  await page.locator('.listed a').click();
  const failure = page.getByText('This page could not be shown');
  await page.locator('.bench').getByText(words).or(failure).first().waitFor();
  expect(await failure.count()).toBe(0);
});
