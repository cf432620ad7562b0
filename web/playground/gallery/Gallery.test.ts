import { expect, it } from 'vitest';
import { encodeSetup } from '../../../lab/core/link.ts';
import { button, expectAccessible, settled, unfold, visiting } from '../../testing/app.ts';
import { EXPERIMENTS } from './experiments.ts';

const visit = visiting();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();
const experimentNamed = (name) => EXPERIMENTS.find((each) => each.name === name);

it('one click runs an experiment, and the gallery leads back to what was changed in it', async () => {
  const { question } = experimentNamed('timing');
  const page = await visit('#/playground');
  await follow(page, question);
  await settled(page, 'finished');
  expect(await page.locator('.verdict strong').allTextContents()).toEqual(['Broken.', 'Not broken.']);
  await page.getByRole('heading', { name: question }).waitFor();

  await unfold(page);
  expect(await page.getByLabel('Core').inputValue()).toBe('m4');
  expect(await page.locator('.settings').innerText()).not.toMatch(/default/i);
  await expectAccessible(page);

  await page.getByLabel('Attack or test').selectOption('pin-cpa');
  await settled(page, 'idle');
  expect(await page.getByRole('heading', { name: question }).count()).toBe(0);
  await page.goBack();
  await follow(page, 'Back to your set-up');
  expect(await page.getByLabel('Attack or test').inputValue()).toBe('pin-cpa');
});

it('a link opens straight on its set-up, and waits for Run', async () => {
  const page = await visit(`#/playground/${encodeSetup(experimentNamed('script').setup)}`);
  await page.getByText(/samples of plain_round/).waitFor();
  expect(await page.locator('.transport').innerText()).toContain('Not run yet');
  expect(await button(page, 'Run').count()).toBe(1);
});

it('every card gives its result with one click', { tags: 'long' }, async () => {
  const page = await visit('#/playground');
  for (const { name, question } of EXPERIMENTS) {
    await follow(page, question);
    if (name === 'trace')
      await page
        .locator('.scope-caption')
        .filter({ hasText: /all [\d,]+ samples/ })
        .first()
        .waitFor();
    else await settled(page, 'finished');
    expect(await page.getByRole('alert').count(), name).toBe(0);
    await follow(page, 'All experiments');
  }
});
