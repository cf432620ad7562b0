import { expect } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { decodeSetup } from '../../lab/core/link.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { button } from './app.ts';

/** The set-up that the page's link to the playground holds. */
export async function setupOf(page) {
  const href = await page.locator('a[href^="#/playground/"]').getAttribute('href');
  return decodeSetup(href.split('/')[2]);
}

export const keyOnHome = async (page) => (await page.locator('.found-key label').allTextContents()).join('');
export const attackEnded = (page) => page.locator('.demo[data-phase=finished]').waitFor();

/** On Home: one button breaks plain AES. It gives the key. */
export async function expectFirstKey(page, name = 'Break a key') {
  await page.locator('[data-live]').waitFor();
  await button(page, name).click();
  await attackEnded(page);

  const { seed } = await setupOf(page);
  const key = await keyOnHome(page);
  expect(key).toBe(toHex(trueKey(experimentOn({ device: 'aes/plain', seed }))));
  expect(await page.locator('.found-message samp').textContent()).toMatch(/^The cipher was never broken/);
  expect(await page.locator('.demo-standing').textContent()).toMatch(/^Broken after \d{2,3} traces/);
  return key;
}
