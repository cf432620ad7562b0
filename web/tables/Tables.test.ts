import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

const reached = (page, state) => page.locator(`.tables-controls[data-state=${state}]`).waitFor();
const cellsOf = (page, name) => page.getByRole('row', { name }).first().getByRole('cell').allTextContents();

it(
  'shows a paper’s kept tables at once, and still shows them all after a Cancel',
  { tags: 'long' },
  async () => {
    const page = await visit('#/', { colorScheme: 'dark', viewport: { width: 1024, height: 768 } });
    await page.getByRole('link', { name: 'Combined ECC protections' }).click();
    await page.getByRole('link', { name: 'Its figures and ours' }).click();
    await page.getByRole('img', { name: /X25519: cost against/ }).waitFor();
    await reached(page, 'kept');
    const count = await page.locator('.exhibit').count();

    await button(page, 'Measure again').click();
    await page.getByText(/· [1-9]\d* of \d+ runs/).waitFor();
    await button(page, 'Cancel').click();
    await reached(page, 'stopped');
    expect((await cellsOf(page, /^Verified at every step/)).join(' ')).toMatch(
      /^([\d,]{9} \+\d\d\.\d% ){2}\+62%$/,
    );
    expect(await page.locator('.exhibit').count()).toBe(count);
    await expectAccessible(page);
  },
);

it('measures on while another page is shown', { tags: 'long' }, async () => {
  const page = await visit('#/papers/curve448/figures');
  const done = async () => Number(await page.getByRole('progressbar').getAttribute('value'));
  await button(page, 'Measure again').click();
  await page.getByText(/· [1-9]\d* of \d+ runs/).waitFor();
  const before = await done();
  await page.getByRole('link', { name: 'Reference' }).click();
  await page.goBack();
  expect(await done()).toBeGreaterThanOrEqual(before);
  await reached(page, 'measured');
  expect((await cellsOf(page, /^Scalar blinding, 256/)).join(' ')).toMatch(/\+60\.\d% .* \+53\.\d%/);
});

it(
  'on a phone, measures a paper, saves a table, and opens a row in the playground',
  { tags: 'long' },
  async () => {
    const page = await visit('#/tables/curve448', {
      colorScheme: 'light',
      viewport: { width: 390, height: 844 },
    });
    await button(page, 'Measure again').click();
    await reached(page, 'measured');
    await expectAccessible(page);
    const [cycles] = await cellsOf(page, /^Montgomery ladder/);

    const saving = page.waitForEvent('download');
    await button(page, 'Save “Scalar multiplication” as CSV').click();
    expect(readFileSync(await (await saving).path(), 'utf8')).toContain(
      `Montgomery ladder,${cycles.replaceAll(',', '')},3740000,`,
    );

    await page.getByRole('link', { name: 'Both, 64 bits' }).click();
    expect(await page.getByRole('combobox', { name: 'blindBits' }).inputValue()).toBe('64');
    await page.goBack();
    expect(await page.locator('.tables-controls').getAttribute('data-state')).toBe('measured');
  },
);
