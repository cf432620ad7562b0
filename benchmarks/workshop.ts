// From a press of Run to the verdict on an edit, and the tab's memory meanwhile.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { DEFAULT_SETUP } from '../lab/core/setup.ts';
import { launchChromium } from '../web/testing/browser.ts';
import { hostSite } from '../web/testing/host.ts';
import { workshopAddress } from '../web/ui/address.ts';
import { tabMemory } from './browsers.ts';
import { middleOf, type Row } from './measure.ts';

const EDITS = 5;
const PATIENCE_MS = 300_000;

/** Each opens at a file of about 50 lines. */
const TRIALS = [
  { device: 'pin/hardened', path: 'wasm/crypto/pin/hardened.c', analysis: 'constant-time' },
  { device: 'pin/hardened', path: 'wasm/crypto/pin/hardened.c', analysis: 'sweep' },
  { device: 'aes/plain', path: 'wasm/crypto/aes/steps.c', analysis: 'cpa' },
  { device: 'aes/masked', path: 'wasm/crypto/aes/masked.c', analysis: 'tvla' },
];

/** Each edit is new, so that no image is found ready. */
async function secondsToVerdict(page: Page, turn: number): Promise<number> {
  const editor = page.getByRole('textbox', { name: /^The source of/ });
  await editor.press('Control+End');
  await page.keyboard.insertText(`/* ${turn} */`);
  const start = performance.now();
  await editor.press('Control+Enter');
  await page.waitForFunction(() => document.querySelector('.trial[data-stage=done][data-stale=false]'));
  const seconds = (performance.now() - start) / 1000;
  if ((await page.locator('.trial-stage').count()) < 4)
    throw new Error('The trial did not get to its verdict.');
  return seconds;
}

export async function benchWorkshop(): Promise<Row[]> {
  // A browser of its own, since the peak of memory is that of its one tab.
  const [browser, host] = await Promise.all([launchChromium(), hostSite()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(PATIENCE_MS);
    const system = await browser.newBrowserCDPSession();
    const rows: Row[] = [];
    let turn = 0;
    for (const { device, path, analysis } of TRIALS) {
      const devices = [{ name: device, switches: {} }];
      await page.goto(host.address + workshopAddress({ ...DEFAULT_SETUP, devices, analysis }, path));
      await page.locator('.workshop-invitation').waitFor();
      const first = await secondsToVerdict(page, turn++);
      const later = [];
      while (later.length < EDITS) later.push(await secondsToVerdict(page, turn++));
      rows.push({
        Edit: `${path.replace('wasm/crypto/', '')}, ${readFileSync(path, 'utf8').split('\n').length - 1} lines`,
        Check: analysis,
        'First run (s)': `${first.toFixed(1)}${rows.length === 0 ? ', with loading Clang' : ''}`,
        'Later runs, median (s)': middleOf(later).toFixed(1),
        'Slowest (s)': Math.max(...later).toFixed(1),
        'Peak memory so far (MiB)': (await tabMemory(system, 'VmHWM')).toFixed(0),
      });
    }
    return rows;
  } finally {
    await browser.close();
    host.stop();
  }
}
