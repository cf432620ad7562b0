// From a press of Run to the verdict on an edit, and the tab's memory meanwhile.
import { readFileSync } from 'node:fs';
import type { CDPSession, Page } from 'playwright-core';
import { sumOf } from '../common/arrays.ts';
import { DEFAULT_SETUP } from '../lab/core/setup.ts';
import { launchChromium } from '../web/testing/browser.ts';
import { hostSite } from '../web/testing/host.ts';
import { workshopAddress } from '../web/ui/address.ts';
import { tabMemory } from './browsers.ts';
import { middleOf, type Row } from './measure.ts';

const EDITS = 5;
const POLLING_MS = 20;
const MEMORY_MS = 250;
const PATIENCE_MS = 300_000;

/** Each opens at a file of about 50 lines. */
const TRIALS = [
  { device: 'pin/hardened', path: 'wasm/crypto/pin/hardened.c', analysis: 'constant-time' },
  { device: 'pin/hardened', path: 'wasm/crypto/pin/hardened.c', analysis: 'sweep' },
  { device: 'aes/plain', path: 'wasm/crypto/aes/steps.c', analysis: 'cpa' },
  { device: 'aes/masked', path: 'wasm/crypto/aes/masked.c', analysis: 'tvla' },
  { device: 'aes/masked', path: 'wasm/crypto/aes/masked.c', analysis: 'cpa' },
];

interface Timing {
  seconds: number;
  /** Of all the browser's processes. Other work on the machine changes this far less than the seconds. */
  cpuSeconds: number;
  verdict: string;
}

async function cpuSecondsSoFar(system: CDPSession): Promise<number> {
  const { processInfo } = await system.send('SystemInfo.getProcessInfo');
  return sumOf(processInfo.map(({ cpuTime }) => cpuTime));
}

/** Each edit is new, so that no image is found ready. */
async function timeEdit(page: Page, system: CDPSession, turn: number): Promise<Timing> {
  const ended = '.trial[data-stage=done][data-stale=false]';
  const editor = page.getByRole('textbox', { name: /^The source of/ });
  await editor.press('Control+End');
  await page.keyboard.insertText(`/* ${turn} */`);
  await page.locator(ended).waitFor({ state: 'detached' });

  const cpuBefore = await cpuSecondsSoFar(system);
  const start = performance.now();
  await page.keyboard.press('Control+Enter');
  await page.waitForFunction((selector) => document.querySelector(selector), ended, { polling: POLLING_MS });
  const seconds = (performance.now() - start) / 1000;
  const cpuSeconds = (await cpuSecondsSoFar(system)) - cpuBefore;

  const [, , , heading = ''] = await page.locator('.trial-stage > div > strong').allTextContents();
  const verdict = /: (broken|not broken|leaks|no leak found)/.exec(heading)?.[1];
  if (!verdict) throw new Error('The trial did not get to a verdict.');
  return { seconds, cpuSeconds, verdict };
}

export async function benchWorkshop(): Promise<Row[]> {
  // A browser of its own, since the peak of memory is that of its one tab.
  const [browser, host] = await Promise.all([launchChromium(), hostSite()]);
  const system = await browser.newBrowserCDPSession();
  // Chromium now and then resets the kernel's record of the peak, so that is read often.
  let peak = 0;
  const readPeak = async (): Promise<void> => {
    const now = await tabMemory(system, 'VmHWM').catch(() => 0);
    peak = Math.max(peak, now);
  };
  const timer = setInterval(() => void readPeak(), MEMORY_MS);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(PATIENCE_MS);
    const rows: Row[] = [];
    let turn = 0;
    for (const { device, path, analysis } of TRIALS) {
      const devices = [{ name: device, switches: {} }];
      await page.goto(host.address + workshopAddress({ ...DEFAULT_SETUP, devices, analysis }, path));
      await page.locator('.workshop-invitation').waitFor();
      const first = await timeEdit(page, system, turn++);
      const later: Timing[] = [];
      while (later.length < EDITS) later.push(await timeEdit(page, system, turn++));
      const seconds = later.map((each) => each.seconds);
      await readPeak();
      rows.push({
        Edit: `${path.replace('wasm/crypto/', '')}, ${readFileSync(path, 'utf8').split('\n').length - 1} lines`,
        Check: `${analysis}: ${first.verdict}`,
        'First run (s)': `${first.seconds.toFixed(1)}${rows.length === 0 ? ', with loading Clang' : ''}`,
        'Later runs, median (s)': middleOf(seconds).toFixed(1),
        'Slowest (s)': Math.max(...seconds).toFixed(1),
        'Processor time, median (s)': middleOf(later.map((each) => each.cpuSeconds)).toFixed(1),
        'Peak memory so far (MiB)': peak.toFixed(0),
      });
    }
    return rows;
  } finally {
    clearInterval(timer);
    await browser.close();
    host.stop();
  }
}
