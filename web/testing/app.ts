// The built app in Chromium, for the tests of one file.
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium, serveApp } from './browser.ts';

export const PATIENCE_MS = 180_000;

/** Notes script errors, policy violations and foreign requests, also those of workers. */
export function watch(context, address, faults) {
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('page', (page) =>
    page.on('pageerror', (error) => page.url().startsWith(address) && faults.push(error.message)),
  );
  context.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text().slice(0, 200)),
  );
  context.on(
    'request',
    (request) =>
      /^https?:/.test(request.url()) && !request.url().startsWith(address) && faults.push(request.url()),
  );
}

/** Each visit is a clean browser. A script error, a policy violation or a foreign request fails the test. */
export function visiting(command, options) {
  let browser, server;
  const contexts = [];
  const faults = [];
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serveApp(command, options)]);
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    await server.stop();
  });

  return async function visit(hash = '', settings = {}) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings });
    contexts.push(context);
    // Each would fetch and store the whole site. web/offline and the long test of the lessons do that.
    await context.addInitScript(() => delete Navigator.prototype.serviceWorker);
    watch(context, server.address, faults);
    const page = await context.newPage();
    await page.goto(server.address + hash);
    return page;
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const side = (page, number) => page.getByRole('region', { name: `Device ${number}` });
export const settled = (page, state) => page.locator(`.transport[data-state=${state}]`).waitFor();

export async function runToEnd(page) {
  await button(page, 'Run').click();
  await settled(page, 'finished');
}

/** Opens every group of settings that is folded away. */
export async function unfold(page) {
  await page.locator('.fold').first().waitFor();
  const shut = page.locator('.fold:not([open]) > summary');
  while ((await shut.count()) > 0) await shut.first().click();
}

/** The guess shown for each byte of a side's key. */
export async function keyShown(page, number) {
  return (await side(page, number).locator('.key button > span').allTextContents()).join('');
}

/** Also that nothing is wider than the window. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`),
    page.url(),
  ).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    page.url(),
  ).toBeLessThanOrEqual(0);
}
