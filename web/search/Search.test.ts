import { expect, it } from 'vitest';
import { button, expectAccessible, side, visiting } from '../testing/app.ts';

const visit = visiting();
const field = (page) => page.getByRole('combobox', { name: 'Search LeakLab' });

it('loads its index on first use, and opens a result on an Enter that came before the index', async () => {
  const page = await visit('#/papers');
  await page.getByRole('heading', { name: 'The five papers' }).waitFor();
  const held = [];
  await page.route('**/find-*.js', (route) => held.push(route));
  await page.keyboard.press('/');
  await field(page).waitFor();
  await page.keyboard.type('hamming wieght\n');
  await expect.poll(() => held.length, { timeout: 60_000 }).toBe(1);
  await held[0].continue();
  await expect
    .poll(() => page.locator('.glossary > :focus dt').textContent(), { timeout: 60_000 })
    .toBe('Hamming weight');
  expect(await page.getByRole('dialog').count()).toBe(0);
});

it('leaves "/" to a text field, moves by the arrows, and gives the focus back on Escape', async () => {
  const page = await visit('#/lesson/reading-a-trace/rounds');
  const answer = page.locator('fieldset[name=task] input');
  await answer.press('/');
  expect(await page.getByRole('dialog').count()).toBe(0);
  await answer.press('Control+k');
  await field(page).fill('ladder');
  const options = page.getByRole('dialog').getByRole('option');
  await options.first().waitFor();
  for (const key of ['ArrowDown', 'ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  expect(await field(page).getAttribute('aria-activedescendant')).toBe(
    await options.last().getAttribute('id'),
  );
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  expect(await answer.evaluate((input) => input === document.activeElement)).toBe(true);
});

it('by touch, helps after a miss, and sets the playground up for a device', async () => {
  const page = await visit('#/reference', { viewport: { width: 390, height: 720 }, hasTouch: true });
  await button(page, 'Search').tap();
  await field(page).fill('<qqqqzzzz>');
  await page.getByText('Nothing matches “<qqqqzzzz>”.').waitFor();
  await expectAccessible(page);
  await button(page, 'AES').tap();
  await page.getByRole('option', { name: /^Shuffled AES/ }).tap();
  await side(page, 1).getByRole('heading', { name: 'Shuffled AES' }).waitFor();
});
