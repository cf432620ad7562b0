// One lesson of each part, where students may meet it.
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { COURSE } from '../lessons/course.ts';
import { PATIENCE_MS } from './testing/app.ts';
import { QUIET } from './testing/browser.ts';
import { FOLDER, hostSite } from './testing/host.ts';
import { pointThrough } from './testing/pointing.ts';

/** Each part begins with one of its quickest. */
const SAMPLE = COURSE.map(({ lessons }) => lessons[0]);

const errors = [];
let host;
beforeAll(async () => {
  host = await hostSite();
});
afterEach(() => expect([...errors.splice(0), ...host.missed.splice(0)]).toEqual([]));
afterAll(() => host.stop());

/** Gives each test of a group a tab of its own. */
function browsing(options) {
  let browser, tab;
  beforeAll(async () => {
    browser = await puppeteer.launch({ ...options, protocolTimeout: 2 * PATIENCE_MS });
  });
  afterEach(() => tab.close());
  afterAll(() => browser.close());
  return async function open(address) {
    tab = await browser.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    tab.on('pageerror', ({ message }) => errors.push(message));
    await tab.goto(address);
    return tab;
  };
}

describe('in Firefox', () => {
  const open = browsing({
    browser: 'firefox',
    executablePath: process.env.LEAKLAB_FIREFOX,
    defaultViewport: { width: 1440, height: 900 },
  });

  it.each(SAMPLE)('$title can be played to its end', async (lesson) => {
    const tab = await open(host.address);
    await tab.waitForSelector('[data-offline=ready]');
    await pointThrough(tab.mainFrame(), lesson, 'click');
  });
});

describe('on a tablet, in another site’s frame, from a sub-path, over plain HTTP', () => {
  const open = browsing({
    executablePath: process.env.LEAKLAB_CHROMIUM,
    args: [
      ...QUIET,
      '--no-sandbox',
      '--no-proxy-server',
      '--host-resolver-rules=MAP *.test 127.0.0.1',
      // Emulation does not tell another site's frame that the pointer is coarse.
      '--blink-settings=primaryPointerType=2,availablePointerTypes=2',
    ],
    defaultViewport: { width: 1180, height: 820, hasTouch: true, isMobile: true },
  });

  it.each(SAMPLE)('$title can be played to its end by touch', async (lesson) => {
    const tab = await open(
      `http://course.test:${host.port}/week-3?lab=http://laptop.test:${host.port}${FOLDER}`,
    );
    const frame = await (await tab.waitForSelector('iframe')).contentFrame();
    await frame.waitForSelector('[data-offline=unavailable]');
    await frame.evaluate(() => {
      window.pointers = new Set();
      addEventListener('pointerdown', ({ pointerType }) => window.pointers.add(pointerType), true);
    });
    await pointThrough(frame, lesson, 'tap');
    expect(
      await frame.evaluate(() => ({
        isSecureContext,
        pointers: [...window.pointers],
        isSmall: document.querySelector('.device-bar input').checked,
      })),
    ).toEqual({ isSecureContext: false, pointers: ['touch'], isSmall: true });
  });
});
