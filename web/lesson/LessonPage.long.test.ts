// The whole course after one visit, with the server stopped.
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { LESSONS } from '../../lessons/course.ts';
import { watch } from '../testing/app.ts';
import { launchChromium, serveApp } from '../testing/browser.ts';
import { playLesson } from '../testing/student.ts';

const faults = [];
let browser, context, address, firstTab;

beforeAll(async () => {
  browser = await launchChromium();
  const server = await serveApp();
  address = server.address;
  try {
    context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    watch(context, address, faults);
    firstTab = await context.newPage();
    await firstTab.goto(address);
    await firstTab.getByText('Ready offline.').waitFor();
    await firstTab.getByRole('button', { name: 'Keep the compiler too' }).click();
    await firstTab.locator('[data-compiler=kept]').waitFor();
    // Only what the service worker holds may count.
    await (await context.newCDPSession(firstTab)).send('Network.clearBrowserCache');
  } finally {
    await server.stop();
  }
  await expect(fetch(address)).rejects.toThrow();
});
afterEach(async () => {
  for (const tab of context.pages()) await tab.close();
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser.close());

/** The first lesson has the tab of the visit, and the workers that began before the service worker did. */
async function openTab() {
  if (!firstTab.isClosed()) return firstTab;
  const tab = await context.newPage();
  await tab.goto(address);
  return tab;
}

it.each(LESSONS)(
  '$title can be played to its end offline, by keyboard, with Run before Check',
  async (lesson) => {
    await playLesson(await openTab(), lesson, { runsFirst: true });
  },
);
