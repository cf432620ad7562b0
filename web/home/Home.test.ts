import { statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';
import { attackEnded, expectFirstKey, keyOnHome } from '../testing/first-key.ts';

const visit = visiting();
const tracesShown = (page) => page.locator('.demo').getAttribute('data-live');

it(
  'breaks a new key each time, but not the masked chip, and loads no bench and no compiler',
  { tags: 'long' },
  async () => {
    const page = await visit('icon.svg');
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(new URL('.', page.url()).href);
    const first = await expectFirstKey(page);
    await expectAccessible(page);
    const second = await expectFirstKey(page, 'Try a new key');
    expect(second).not.toBe(first);

    await page.getByLabel('Protect the chip').check();
    await attackEnded(page);
    expect(await page.locator('.demo-standing').textContent()).toMatch(/^Not broken/);
    expect(await tracesShown(page)).toBe('1000');
    expect(await keyOnHome(page)).not.toBe(second);
    expect(requests).toContainEqual(expect.stringMatching(/cpa-run/));
    expect(requests.filter((url) => /Bench|compil|generate|llvm|disassembler/.test(url))).toEqual([]);
  },
);

it.each([
  [1440, 900],
  [1024, 768],
  [390, 720],
])('has the button, the four pictures and the message in sight at %i x %i', async (width, height) => {
  const page = await visit('', { viewport: { width, height } });
  await page.locator('[data-live]').waitFor();
  const { y, height: tall } = await page.locator('.demo-picture').last().boundingBox();
  expect(y + tall).toBeLessThanOrEqual(height);
});

it('pauses, goes back to fewer traces, and shows the guesses at any byte', { tags: 'long' }, async () => {
  const page = await visit();
  await button(page, 'Break a key').click();
  await page.waitForFunction(() => document.querySelector('[data-live]')?.dataset.live > 2);
  await button(page, 'Pause').click();
  const paused = await tracesShown(page);
  await page.waitForTimeout(600);
  expect(await tracesShown(page)).toBe(paused);
  await button(page, 'Go on').click();
  await attackEnded(page);

  await page.getByRole('radio', { name: /^Byte 5:/ }).check();
  expect(await page.locator('.graph-flag code').textContent()).toBe((await keyOnHome(page)).slice(10, 12));
  await page.getByRole('slider').press('Home');
  expect([await tracesShown(page), await keyOnHome(page)]).toEqual(['1', '??'.repeat(16)]);
});

it(
  'goes from the first trace straight to the result, for a user who wants less motion',
  { tags: 'long' },
  async () => {
    const page = await visit('', { reducedMotion: 'reduce' });
    await page.locator('[data-live]').evaluate((demo) => {
      window.counts = [];
      new MutationObserver(() => window.counts.push(demo.dataset.live)).observe(demo, {
        attributeFilter: ['data-live'],
      });
    });
    await expectFirstKey(page);
    expect(await page.evaluate(() => window.counts)).toEqual(['1000']);
  },
);

it('fetches at most 470 KB of script for the page before its first trace, and 618 KB with its workers', async () => {
  const page = await visit('icon.svg');
  const scripts = new Set();
  page.on('request', (request) => scripts.add(request.url().match(/assets\/.*\.js$/)?.[0]));
  // With timers stopped the trace is never late. Without the emulator it never comes, but all its script has.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const emulator = new Promise((resolve) => page.context().route('**/emulator-*.wasm', resolve));
  await page.goto(new URL('.', page.url()).href);
  const held = await emulator;
  const bytesOf = (paths) => paths.reduce((sum, path) => sum + statSync(`dist/site/${path}`).size, 0);
  const own = await page.evaluate(() =>
    [...document.querySelectorAll('script, link[rel=modulepreload]')].map(
      (tag) => tag.getAttribute('src') ?? `assets/${tag.href.split('/').at(-1)}`,
    ),
  );
  expect([...scripts]).toContainEqual(expect.stringMatching(/live-tasks/));
  expect(bytesOf(own)).toBeLessThan(470_000);
  expect(bytesOf([...scripts].filter(Boolean))).toBeLessThan(618_000);

  await held.continue();
  await page.locator('[data-live]').waitFor();
});

it.each([
  ['fails', (route) => route.abort()],
  ['is slow', () => undefined],
])('shows the course when the emulator %s', async (_, answer) => {
  const page = await visit('icon.svg');
  await page.context().route('**/emulator-*.wasm', answer);
  await page.goto(new URL('.', page.url()).href);
  expect(await page.getByText('Start the course').getAttribute('href')).toBe(
    await page.locator('.stop a').first().getAttribute('href'),
  );
  expect(await page.locator('[data-live]').count()).toBe(0);
});

it(
  'runs the attack if "Break a key" is pressed before the emulator has loaded',
  { tags: 'long' },
  async () => {
    const page = await visit('icon.svg');
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.context().route('**/emulator-*.wasm', (route) => released.then(() => route.continue()));
    await page.goto(new URL('.', page.url()).href);
    await button(page, 'Break a key').click();
    release();
    await page.locator('.found-message[data-readable=true]').waitFor();
  },
);

it('offers the step at which the student left off', async () => {
  const page = await visit('#/lesson/reading-a-trace/rounds');
  await page.getByRole('radio').first().check();
  await page.getByRole('link', { name: 'LeakLab', exact: true }).click();
  expect(await page.getByRole('link', { name: 'Go on from there' }).getAttribute('href')).toBe(
    '#/lesson/reading-a-trace/rounds',
  );
});

it('comes back from a lesson to its place in the course', async () => {
  const page = await visit();
  const link = page.getByRole('link', { name: 'Garble a circuit' });
  await link.click();
  await page.getByRole('link', { name: 'Begin' }).waitFor();
  await page.goBack();
  await expect
    .poll(async () => Math.abs((await link.boundingBox()).y - 450), { timeout: 30_000 })
    .toBeLessThan(450);
});

it('keeps the chosen theme over a reload', async () => {
  const page = await visit('', { colorScheme: 'light' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await button(page, 'Use the dark theme').click();
  await page.reload();
  await button(page, 'Use the light theme').waitFor();
  expect(await background()).not.toBe(light);
});
