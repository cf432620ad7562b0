import { readFileSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { button, expectAccessible, keyShown, settled, side, visiting } from '../testing/app.ts';
import { expectFirstKey } from '../testing/first-key.ts';

const visit = visiting();
const count = (page) => page.locator('.transport-count strong').textContent();

it(
  'recovers all 16 bytes from aes/plain and reads the message, while aes/masked stays at chance',
  { tags: 'long' },
  async () => {
    const page = await visit();
    await expectFirstKey(page);
    await expectAccessible(page);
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
])('shows the course and the bench when the emulator %s', async (_, answer) => {
  const page = await visit('icon.svg');
  await page.context().route('**/emulator-*.wasm', answer);
  await page.goto(new URL('.', page.url()).href);
  expect(await page.getByText('Start the course').getAttribute('href')).toBe(
    await page.locator('.stop a').first().getAttribute('href'),
  );
  await button(page, 'Run').waitFor();
  expect(await page.locator('[data-live]').count()).toBe(0);
});

it('runs the attack if "Break a key" is pressed before the bench has loaded', async () => {
  const page = await visit('icon.svg');
  const held = new Promise((resolve) => page.route('**/Sections-*.js', resolve));
  await page.goto(new URL('.', page.url()).href);
  await button(page, 'Break a key').click();
  await (await held).continue();
  await settled(page, 'busy');
  expect((await page.locator('#duel').boundingBox()).y).toBeLessThan(50);
});

it('keeps capturing traces until it is frozen', async () => {
  const page = await visit();
  await page.waitForFunction(() => document.querySelector('[data-live]')?.dataset.live >= 3);
  await button(page, 'Freeze').click();
  const frozen = await page.locator('[data-live]').getAttribute('data-live');
  await page.waitForTimeout(1000);
  expect(await page.locator('[data-live]').getAttribute('data-live')).toBe(frozen);
});

it('steps, goes back, pauses, cancels, goes on and resets', { tags: 'long' }, async () => {
  const page = await visit();
  const step = async () => {
    await button(page, 'Step').click();
    await settled(page, 'idle');
  };
  await step();
  expect(await count(page)).toBe('1 of 10,000 traces');
  expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/Not broken.*at least/);
  expect(await keyShown(page, 1)).not.toMatch(/[1-9a-f]/);

  for (let steps = 1; steps < 8; steps++) await step();
  const eighth = [await count(page), await keyShown(page, 2)];
  await step();
  await button(page, 'Back').click();
  expect([await count(page), await keyShown(page, 2)]).toEqual(eighth);

  for (const stop of ['Pause', 'Cancel']) {
    await button(page, 'Run').click();
    await button(page, stop).click();
    await settled(page, 'idle');
  }
  const cancelled = parseInt(await count(page));
  await step();
  expect(parseInt(await count(page))).toBeGreaterThan(cancelled);

  await button(page, 'Reset').click();
  expect(await count(page)).toBe('0 of 10,000 traces');
  for (let steps = 0; steps < 8; steps++) await step();
  expect([await count(page), await keyShown(page, 2)]).toEqual(eighth);
});

it('saves a chart as CSV and as PNG', async () => {
  const page = await visit();
  await side(page, 1).getByText('samples of plain_round').waitFor();
  const save = async (format) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(side(page, 1), `Save “Trace 1” as ${format}`).click(),
    ]);
    return readFileSync(await download.path());
  };
  const rows = String(await save('CSV')).split('\r\n');
  expect(rows[0]).toBe('series,sample (modelled cycles into the window),leaked bits');
  expect(await side(page, 1).textContent()).toContain(`${rows.length - 1} samples of plain_round`);
  expect(String((await save('PNG')).subarray(1, 4))).toBe('PNG');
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
