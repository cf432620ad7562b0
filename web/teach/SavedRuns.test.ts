import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, visiting } from '../testing/app.ts';

const RUN = JSON.parse(readFileSync('lab/testing/saved-run-v1.json', 'utf8'));

const visit = visiting();

function fileOf(savedAt, changes) {
  const buffer = Buffer.from(JSON.stringify({ ...RUN, savedAt, setup: { ...RUN.setup, ...changes } }));
  return { name: `${savedAt}.json`, mimeType: 'application/json', buffer };
}

it('runs of one attack are told apart, and each deletion can be undone after a visit elsewhere', async () => {
  const page = await visit('#/teach/runs');
  const labels = () => expect.poll(() => page.locator('.listed a').allTextContents(), { timeout: 30_000 });
  await page
    .locator('input[type=file]')
    .setInputFiles([
      fileOf(2000, { model: 'weight', noise: 1, traces: 40, seed: 5 }),
      fileOf(1000, { model: 'distance', noise: 3, traces: 60, seed: 6 }),
    ]);
  const newer = expect.stringContaining('(weight model, noise 1, 40 traces, seed 5)');
  const older = expect.stringContaining('(distance model, noise 3, 60 traces, seed 6)');
  await labels().toEqual([newer, older]);

  await button(page, 'Delete').first().dblclick({ delay: 100 });
  await labels().toEqual([older]);
  await button(page, 'Delete').click();
  await labels().toEqual([]);
  await page.goto(page.url().replace('teach/runs', 'data'));
  await page.goBack();
  await button(page, 'Undo the deletion').click();
  await labels().toEqual([older]);
  await button(page, 'Undo the deletion').click();
  await labels().toEqual([newer, older]);
});

it('makes a sample run where there is none', { tags: 'long' }, async () => {
  const page = await visit('#/teach/runs');
  await button(page, 'Save a sample run').click();
  await page.getByRole('link', { name: /^Timing: Early-exit PIN check/ }).click();
  await page.getByText('The PIN is confirmed').waitFor();
});
