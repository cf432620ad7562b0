import { expect, it } from 'vitest';
import { button, expectAccessible, runToEnd, visiting } from '../testing/app.ts';

const visit = visiting();

it('marks a sample class with one click', async () => {
  const page = await visit('#/assignments');
  await button(page, 'See a sample class').click();
  await page.getByText('Handed in: 2 of 3. Flagged: 0.').waitFor();
  await expectAccessible(page);
});

it('gives a student a sample question, with traces that answer it', { tags: 'long' }, async () => {
  const page = await visit('#/hand-in');
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Try a sample').click()]);
  await page.getByRole('heading', { name: 'A sample assignment' }).waitFor();
  await page.evaluate(() => (location.hash = '#/own/traces'));
  await page.getByLabel('Choose a folder').waitFor({ state: 'attached' });
  await page.getByLabel('Choose files').setInputFiles(await file.path());
  await runToEnd(page);
  expect(await page.locator('.verdict strong').textContent()).toBe('Broken.');
});
