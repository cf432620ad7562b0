import { expect, it } from 'vitest';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, expectAccessible, runToEnd, settled, unfold, visiting } from '../testing/app.ts';

const visit = visiting();
const PLAIN = [{ name: 'aes/plain', switches: {} }];
const RIGHT = 'weight(sbox(input ^ guess)) + 0';
const linkTo = (changes) =>
  `#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices: PLAIN, traces: 200, ...changes })}`;
const editor = (page) => page.getByRole('textbox', { name: 'Your prediction' });
const verdict = (page) => page.locator('.verdict strong').textContent();
const goTo = (page, hash) => page.evaluate((address) => (location.hash = address), hash);
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

it(
  'the code in the editor is what runs, and typed code outlasts a link, another attack and a reload',
  { tags: 'long' },
  async () => {
    const page = await visit(linkTo({ prediction: RIGHT }));
    await editor(page).fill('weight((input * guess) & 255)');
    await editor(page).press('Control+Enter');
    await settled(page, 'finished');
    expect(await verdict(page)).toBe('Not broken.');

    await goTo(page, linkTo({ prediction: RIGHT }));
    await expect.poll(() => editor(page).innerText(), { timeout: 10_000 }).toBe(RIGHT);
    await runToEnd(page);
    expect(await verdict(page)).toBe('Broken.');
    await expectAccessible(page);

    await button(page, 'Go back to').click();
    await page.getByLabel('Attack or test').selectOption('dpa');
    await page.reload();
    await page.getByLabel('Attack or test').selectOption('cpa');
    await page.getByLabel('Your own prediction').check();
    expect(await editor(page).innerText()).toBe('weight((input * guess) & 255)');
  },
);

it('the set-up, a run and a fault map outlast a visit elsewhere', async () => {
  const page = await visit(
    linkTo({ devices: [{ name: 'pin/early-exit', switches: {} }], analysis: 'sweep', traces: null }),
  );
  await button(page, 'Run').click();
  await goTo(page, '#/reference');
  await page.locator('.glossary').waitFor();
  await goTo(page, '#/playground');
  await follow(page, 'Back to your set-up');
  expect(await page.getByLabel('Attack or test').inputValue()).toBe('sweep');
  await settled(page, 'finished');

  await button(page, 'Next try').click();
  await button(page, 'Open it in the debugger').click();
  await page.getByRole('group', { name: 'Aim a fault' }).waitFor();
  await page.goBack();
  expect(await page.locator('.transport').getAttribute('data-state')).toBe('finished');
});

it('entries can be told apart, a double click deletes one, and every deletion can be undone', async () => {
  const page = await visit(linkTo({}));
  await unfold(page);
  for (const seed of ['11', '12', '13']) {
    await page.getByLabel('Seed', { exact: true }).fill(seed);
    await page.keyboard.press('Enter');
    await button(page, 'Pin this run').click();
  }
  const seeds = async () =>
    (await page.locator('.entry').allInnerTexts()).map((text) => /seed (\d+)/.exec(text)?.[1]);
  const titles = await page.getByLabel('Title').evaluateAll((all) => all.map(({ value }) => value));
  expect([new Set(titles).size, await seeds()]).toEqual([3, ['13', '12', '11']]);

  for (const left of [2, 1, 0]) {
    await button(page, 'Delete').first().dblclick();
    expect(await page.locator('.entry').count()).toBe(left);
  }
  await goTo(page, '#/reference');
  await page.goBack();
  for (let count = 0; count < 3; count++) await button(page, 'Undo the deletion').click();
  expect(await seeds()).toEqual(['13', '12', '11']);
});

it('keys add a step only with Enter, a field’s text outlasts a reload, and an error names the field', async () => {
  const page = await visit(linkTo({}));
  await unfold(page);
  const steps = page.getByRole('group', { name: /^Step \d/ });
  await page.getByLabel('Add a step').press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  expect(await steps.count()).toBe(0);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^Remove/ }).click();
  await button(page, 'Undo the deletion').click();
  expect(await steps.count()).toBe(1);

  await page.getByLabel('Share that lands').fill('7');
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toMatch(/^The share that lands must be/);
});
