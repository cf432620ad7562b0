import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { button, expectAccessible, keyShown, runToEnd, settled, side, visiting } from '../testing/app.ts';

const visit = visiting();
const BENCH = `#/playground/${encodeSetup(DEFAULT_SETUP)}`;
const count = (page) => page.locator('.transport-count strong').textContent();

it(
  'recovers all 16 bytes from aes/plain and reads the message, while aes/masked stays at chance',
  { tags: 'long' },
  async () => {
    const page = await visit(BENCH);
    await runToEnd(page);
    expect(await keyShown(page, 1)).toBe(
      toHex(trueKey(experimentOn({ device: 'aes/plain', seed: DEFAULT_SETUP.seed }))),
    );
    expect(await side(page, 1).locator('.message').textContent()).toMatch(/^The cipher was never broken/);
    expect(await side(page, 1).locator('.verdict').textContent()).toMatch(
      /^Broken\. It took \d{2,3} traces\./,
    );

    expect(await page.locator('.transport-count').textContent()).toBe('10,000 of 10,000 traces');
    expect(await side(page, 2).locator('.verdict').textContent()).toMatch(/^Not broken/);
    await button(page, 'Reveal the key').click();
    // The mean of 16 uniform ranks has a standard deviation of 18.5.
    expect(Math.abs(Number(await side(page, 2).getByTestId('mean-rank').textContent()) - 128.5)).toBeLessThan(
      4.5 * 18.5,
    );
    await expectAccessible(page);
  },
);

it('steps, goes back, pauses, cancels, goes on and resets', { tags: 'long' }, async () => {
  const page = await visit(BENCH);
  const step = async () => {
    await button(page, 'Step').click();
    await settled(page, 'idle');
  };
  await step();
  expect(await count(page)).toBe('1 of 10,000 traces');
  expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/Not broken.*at least/);
  expect(await keyShown(page, 1)).not.toMatch(/[1-9a-f]/);

  for (let steps = 1; steps < 8; steps++) await step();
  const eighth = [await count(page), await keyShown(page, 2)];
  await step();
  await button(page, 'Back').click();
  expect([await count(page), await keyShown(page, 2)]).toEqual(eighth);

  for (const stop of ['Pause', 'Cancel']) {
    await button(page, 'Run').click();
    await button(page, stop).click();
    await settled(page, 'idle');
  }
  const cancelled = parseInt(await count(page));
  await step();
  expect(parseInt(await count(page))).toBeGreaterThan(cancelled);

  await button(page, 'Reset').click();
  expect(await count(page)).toBe('0 of 10,000 traces');
  for (let steps = 0; steps < 8; steps++) await step();
  expect([await count(page), await keyShown(page, 2)]).toEqual(eighth);
});

it('saves a chart as CSV and as PNG', async () => {
  const page = await visit(BENCH);
  await side(page, 1).getByText('samples of plain_round').waitFor();
  const save = async (format) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(side(page, 1), `Save “Trace 1” as ${format}`).click(),
    ]);
    return readFileSync(await download.path());
  };
  const rows = String(await save('CSV')).split('\r\n');
  expect(rows[0]).toBe('series,sample (modelled cycles into the window),leaked bits');
  expect(await side(page, 1).textContent()).toContain(`${rows.length - 1} samples of plain_round`);
  expect(String((await save('PNG')).subarray(1, 4))).toBe('PNG');
});
