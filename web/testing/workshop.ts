// The workshop's page, as tests use it.
import { readFileSync } from 'node:fs';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { workshopAddress } from '../ui/address.ts';

export const EARLY_EXIT = readFileSync('wasm/crypto/pin/early-exit.c', 'utf8');

/** The PIN check with another body for its comparison. Its first line is line 7. */
export const comparing = (body) => EARLY_EXIT.replace(/ {4}for .*?return 1;/s, () => body);

export const CONSTANT_TIME = comparing(`    uint8_t differences = 0;
    for (int i = 0; i < PIN_LENGTH; i++)
        differences |= typed[i] ^ pin[i];
    return differences == 0;`);

export const addressOf = (name, settings) =>
  workshopAddress({ ...DEFAULT_SETUP, devices: [{ name, switches: {} }], ...settings });

export const editor = (page) => page.getByRole('textbox', { name: /^The source of/ });
export const verdict = (page) => page.getByRole('region', { name: 'Verdict' });

/** As a paste does. */
export async function replaceCode(page, text) {
  await editor(page).focus();
  await page.keyboard.press('Control+a');
  await editor(page).evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** All of it. The editor draws only the lines that are in sight. */
export async function savedCode(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /^Save \S+\.[ch]$/ }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

/** After a change, or for the first time. It gives the heading of each stage. */
export async function runCode(page) {
  await editor(page).press('Control+Enter');
  await page.locator('.trial[data-stage=done][data-stale=false]').waitFor();
  return page.locator('.trial-stage > div > strong').allTextContents();
}

export const notes = (page) => page.locator('.margin-note').allTextContents();
