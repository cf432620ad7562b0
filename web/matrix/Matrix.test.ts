import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, runToEnd, side, visiting } from '../testing/app.ts';

const visit = visiting();
const cell = (page, name) => page.getByRole('button', { name: `${name}:` });

it(
  'shows kept cells, runs one again, opens the same run in the playground, and still knows the result on the way back',
  { tags: 'long' },
  async () => {
    const page = await visit('#/matrix', { viewport: { width: 1024, height: 768 } });
    for (const [column, word] of [
      ['Double-and-add', 'key'],
      ['Always-add', 'fails'],
    ]) {
      await page.getByRole('button', { name: `SPA against ${column}: ${word}` }).click();
    }
    await button(page, 'Run it again').click();
    await page.getByText('Run here, with the same verdict').waitFor();
    await expectAccessible(page);
    const explanation = await page.locator('.chosen p').nth(1).textContent();

    await page.getByRole('link', { name: 'Open this run in the playground' }).click();
    await runToEnd(page);
    expect(await side(page, 1).textContent()).toContain('Double-and-add');
    expect(await side(page, 2).textContent()).toContain(explanation);

    await page.goBack();
    await page.getByText(/^1 of \d+ cells run here/).waitFor();
  },
);

it(
  'a chosen cell runs on while another page is shown, and is still chosen afterwards',
  { tags: 'long' },
  async () => {
    const page = await visit('#/matrix/pin');
    await cell(page, 'Glitch against Hardened').click();
    await button(page, 'Run it again').click();
    await page.getByRole('link', { name: 'Reference' }).click();
    await page.goBack();
    await page.locator('.chosen').getByText('No single skip opens this lock').waitFor();
    await page.getByText('Run here, with the same verdict').waitFor();
  },
);

it('runs a whole sheet on a phone, and saves it', { tags: 'long' }, async () => {
  const page = await visit('#/matrix/pin', { viewport: { width: 360, height: 740 } });
  await button(page, 'Run all cells again').click();
  await page.locator('.queue[data-state=finished]').waitFor();
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'CSV of the cells').click(),
  ]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(text).toContain('Glitch,Constant time,opens,');
  expect(text).toContain('Glitch,Hardened,fails,');
});

it('shows a campaign’s shares as they come, and counts none that was cancelled as run', async () => {
  const page = await visit('#/matrix/x25519');
  const campaigns = page.getByRole('region', { name: 'Random faults' });
  await button(campaigns, 'Run all campaigns again').click();
  await campaigns.locator('[aria-busy=true]').getByText(/%/).first().waitFor();
  await button(campaigns, 'Cancel').click();
  await campaigns.locator('.queue[data-state=idle]').waitFor();
  expect(Number(await campaigns.getByRole('progressbar').getAttribute('value'))).toBeLessThan(3);
  expect(await campaigns.locator('[aria-busy=true]').count()).toBe(0);
});
