// Whether a tab's memory grows while someone keeps changing devices and cancelling runs.
import { setTimeout as wait } from 'node:timers/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import { DEVICES } from '../lab/catalogue.ts';
import { serveApp } from '../web/testing/browser.ts';
import { launch, tabMemory } from './browsers.ts';
import { middleOf, type Row } from './measure.ts';

const STRETCHES = 6;
const MINUTES_PER_STRETCH = 5;

/** Each device meets each of these in turn. The first stands for the attack that the playground offers first. */
const ANALYSES = [undefined, 'tvla', 'trace'];

/** So that a Cancel falls on the opening of a device, on its first traces and on later ones. */
const WAITS_MS = [100, 400, 900, 1500];

/** For the system to take back what was collected. */
const SETTLING_MS = 2000;

/** Runs in the page. Where the list has no such value, it takes the first. */
function choose(labels: HTMLLabelElement[], title: string, wanted?: string): void {
  const list = labels.find(({ firstChild }) => firstChild?.textContent?.trim() === title)?.control;
  if (!(list instanceof HTMLSelectElement)) throw new Error(`There is no list called ${title}.`);
  list.selectedIndex = Math.max(
    0,
    [...list.options].findIndex(({ value }) => value === wanted),
  );
  list.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Runs in the page. Returns whether it could be pressed. */
function press(buttons: HTMLButtonElement[], name: string): boolean {
  const button = buttons.find(
    ({ textContent, ariaDisabled }) => textContent.includes(name) && ariaDisabled !== 'true',
  );
  button?.click();
  return button !== undefined;
}

/** Returns whether there was a run to cancel. */
async function takeTurn(page: Page, turn: number): Promise<boolean> {
  const device = DEVICES[Math.floor(turn / ANALYSES.length) % DEVICES.length];
  await page.$$eval('label', choose, 'Device', device?.name);
  await page.$$eval('label', choose, 'Attack or test', ANALYSES[turn % ANALYSES.length]);
  await page.$$eval('.transport button', press, 'Run');
  await wait(WAITS_MS[turn % WAITS_MS.length]);
  return page.$$eval('.transport button', press, 'Cancel');
}

/** Goes back to the first device, and collects the garbage of each thread. Gives the MiB in all their heaps. */
async function rest(page: Page, own: CDPSession): Promise<number> {
  await page.$$eval('label', choose, 'Device', DEVICES[0]?.name);
  await page.$$eval('label', choose, 'Attack or test');
  await wait(SETTLING_MS);
  let bytes = 0;
  for (const thread of [own, ...page.workers().map(({ client }) => client)]) {
    await thread.send('HeapProfiler.collectGarbage');
    bytes += (await thread.send('Runtime.getHeapUsage')).usedSize;
  }
  await wait(SETTLING_MS);
  return bytes / 2 ** 20;
}

export async function benchSoak(): Promise<Row[]> {
  const [browser, server] = await Promise.all([launch('Chromium'), serveApp()]);
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(`${server.address}#/playground`);
    await page.locator('a::-p-text(Set up your own)').click();
    await page.waitForSelector('.transport');
    const [system, own] = await Promise.all([browser.target().createCDPSession(), page.createCDPSession()]);
    const rows = [];
    let turn = 0;
    for (let stretch = 0; stretch < STRETCHES; stretch++) {
      const sizes = [];
      let cancelled = 0;
      for (const end = Date.now() + MINUTES_PER_STRETCH * 60_000; Date.now() < end;) {
        cancelled += Number(await takeTurn(page, turn++));
        sizes.push(await tabMemory(system, 'VmRSS'));
      }
      const heaps = await rest(page, own);
      rows.push({
        Minutes: `${stretch * MINUTES_PER_STRETCH} to ${(stretch + 1) * MINUTES_PER_STRETCH}`,
        Changes: String(sizes.length),
        Cancelled: String(cancelled),
        'Median (MiB)': middleOf(sizes).toFixed(0),
        'Most (MiB)': Math.max(...sizes).toFixed(0),
        'At rest (MiB)': (await tabMemory(system, 'VmRSS')).toFixed(0),
        'Heaps (MiB)': heaps.toFixed(1),
      });
      console.error(rows.at(-1));
    }
    return rows;
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
