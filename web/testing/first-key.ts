import { expect } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { decodeSetup } from '../../lab/core/link.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { button, keyShown, settled, side } from './app.ts';

/** The set-up that the page's link to the playground holds. */
export async function setupOf(page) {
  const href = await page.locator('a[href^="#/playground/"]').getAttribute('href');
  return decodeSetup(href.split('/')[2]);
}

/** On Home: one button breaks plain AES, while the masked twin holds. */
export async function expectFirstKey(page) {
  await page.locator('[data-live]').waitFor();
  await button(page, 'Break a key').click();
  await settled(page, 'finished');

  const setup = await setupOf(page);
  expect(setup).toMatchObject({
    model: 'weight',
    noise: 2,
    devices: [{ name: 'aes/plain' }, { name: 'aes/masked' }],
  });
  expect(await keyShown(page, 1)).toBe(
    toHex(trueKey(experimentOn({ device: 'aes/plain', seed: setup.seed }))),
  );
  expect(await side(page, 1).locator('.message').textContent()).toMatch(/^The cipher was never broken/);
  expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/^Broken\. It took \d{2,3} traces\./);

  expect(await page.locator('.transport-count').textContent()).toBe('10,000 of 10,000 traces');
  expect(await side(page, 2).locator('.verdict').textContent()).toMatch(/^Not broken/);
  await button(page, 'Reveal the key').click();
  // The seed is fresh. The mean of 16 uniform ranks has a standard deviation of 18.5.
  expect(Math.abs(Number(await side(page, 2).getByTestId('mean-rank').textContent()) - 128.5)).toBeLessThan(
    4.5 * 18.5,
  );
}
