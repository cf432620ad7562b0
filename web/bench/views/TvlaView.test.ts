import { expect, it } from 'vitest';
import { encodeSetup } from '../../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../../lab/core/setup.ts';
import { button, expectAccessible, settled, side, visiting } from '../../testing/app.ts';

const visit = visiting();

it(
  'tests X448 with one device above the other, over a pause, and says which stages leak',
  { tags: 'long' },
  async () => {
    const devices = [{}, { randomizePoint: 'true' }].map((switches) => ({ name: 'x448/ladder', switches }));
    const settings = {
      analysis: 'tvla',
      options: { sets: '2' },
      window: '0:20000',
      noise: 0.5,
      traces: 1000,
    };
    const page = await visit(`#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices, ...settings })}`);
    await button(page, 'Run').click();
    await side(page, 1).locator('.verdict').waitFor();
    await button(page, 'Pause').click();
    await settled(page, 'idle');
    expect(await page.locator('.transport-count strong').textContent()).toMatch(/^\d+ of 1,000 traces/);
    await button(page, 'Resume').click();
    await settled(page, 'finished');

    const upper = await side(page, 1).boundingBox();
    const lower = await side(page, 2).boundingBox();
    expect([lower.x, lower.y > upper.y + upper.height]).toEqual([upper.x, true]);
    expect(await side(page, 1).locator('.verdict').textContent()).not.toMatch(/quiet/);
    expect(await side(page, 2).locator('.verdict').textContent()).toMatch(/It leaks.*ladder_loop, is quiet/);
    await side(page, 2).getByText('Where it leaks').click();
    expect(await side(page, 2).getByRole('row', { name: 'load_point' }).textContent()).toMatch(/\d+, from/);
    await expectAccessible(page);
  },
);

it('at order 2, goes on to the pairs, and names the strongest', { tags: 'long' }, async () => {
  const devices = [{ name: 'aes/masked', switches: {} }];
  const settings = { analysis: 'tvla', options: { order: '2' } };
  const page = await visit(`#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices, ...settings })}`);
  await button(page, 'Run').click();
  await page.getByText('pairs are still to be tested').waitFor();
  await settled(page, 'finished');
  expect(await page.locator('.verdict').textContent()).toMatch(/It leaks: in [\d,]+ of [\d,]+ pairs[^.]*\.$/);
  const strongest = page.getByRole('table', { name: 'The strongest pairs' }).getByRole('row').nth(1);
  expect((await strongest.textContent()).match(/\.[ch]:\d+/g)).toHaveLength(2);
  await expectAccessible(page);
});
