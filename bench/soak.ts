// Whether a tab's memory grows while someone keeps changing devices and cancelling runs.
import type { Page } from 'playwright-core';
import { DEVICES } from '../lab/device.ts';
import { launchChromium, serveApp } from '../web/testing/browser.ts';
import { tabMemory } from './browsers.ts';
import { middleOf } from './measure.ts';

const [STRETCHES, MINUTES_PER_STRETCH] = [6, 5];

/** Each device meets each of these in turn. The first stands for the attack that the playground offers first. */
const ANALYSES = [undefined, 'tvla', 'trace'];

/** So that a Cancel falls on the opening of a device, on its first traces and on later ones. */
const WAITS_MS = [100, 400, 900, 1500];

/** Returns whether there was a run to cancel. */
async function takeTurn(page: Page, turn: number): Promise<boolean> {
  const device = DEVICES[Math.floor(turn / ANALYSES.length) % DEVICES.length];
  await page.getByLabel('Device', { exact: true }).selectOption(device?.name ?? '');
  const choice = page.getByLabel('Attack or test', { exact: true });
  const offered = await choice
    .locator('option')
    .evaluateAll((all) => all.map((each) => each.getAttribute('value')));
  const wanted = ANALYSES[turn % ANALYSES.length];
  await choice.selectOption(offered.find((name) => name === wanted) ?? { index: 0 });

  const press = (name: string): Promise<boolean> =>
    page.locator('.transport button', { hasText: name }).evaluateAll(([button]) => {
      const isEnabled = button instanceof HTMLElement && button.ariaDisabled !== 'true';
      if (isEnabled) button.click();
      return isEnabled;
    });
  await press('Run');
  await page.waitForTimeout(WAITS_MS[turn % WAITS_MS.length] ?? 0);
  return press('Cancel');
}

export async function benchSoak(): Promise<Record<string, string>[]> {
  const [browser, server] = await Promise.all([launchChromium(), serveApp()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.address}#/playground`);
    const session = await page.context().newCDPSession(page);
    const rows = [];
    for (let [stretch, turn] = [0, 0]; stretch < STRETCHES; stretch++) {
      const sizes = [];
      let cancelled = 0;
      for (const end = Date.now() + MINUTES_PER_STRETCH * 60_000; Date.now() < end;) {
        cancelled += Number(await takeTurn(page, turn++));
        sizes.push(await tabMemory(browser, 'VmRSS'));
      }
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      rows.push({
        Minutes: `${stretch * MINUTES_PER_STRETCH} to ${(stretch + 1) * MINUTES_PER_STRETCH}`,
        Changes: String(sizes.length),
        Cancelled: String(cancelled),
        'Median (MiB)': middleOf(sizes).toFixed(0),
        'Most (MiB)': Math.max(...sizes).toFixed(0),
        'Page’s heap (MiB)': (usedSize / 2 ** 20).toFixed(1),
      });
      console.error(rows.at(-1));
    }
    return rows;
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
