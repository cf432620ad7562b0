import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { experimentOn } from '../../lab/catalogue.ts';
import { openScope } from '../../lab/scope/scope.ts';
import { Pool } from '../../lab/workers/pool.ts';
import { launchChromium, openLabPage } from '../testing/browser.ts';

const settings = { device: 'aes/plain', window: 'plain_round' };
const pool = new Pool(1);
const problems = [];
/** The same trace as the page shows, made in Node. */
let scope;
let browser, page, close;

beforeAll(async () => {
  browser = await launchChromium();
  ({ page, close } = await openLabPage(browser, 'web/scope/testing/scope.html'));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  scope = await openScope(pool.startJob(), experimentOn(settings));
});
afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(async () => {
  pool.close();
  await close();
  await browser.close();
});

const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const textOf = (selector) => eventually(() => page.locator(selector).first().textContent());
const button = (name) => page.getByRole('button', { name, exact: true });
const screen = () => page.locator('.scope-screen');
const selection = () =>
  eventually(async () => JSON.parse(await page.locator('.card').getAttribute('data-selection')));
const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
const frame = () =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

async function mount(props) {
  await page.evaluate((props) => window.mount(props), props);
  await page.locator('[data-status=done]').waitFor();
  await frame();
}

async function type(label, value) {
  await page.getByLabel(label, { exact: true }).fill(String(value));
  await page.keyboard.press('Enter');
}

/** The point of the page over the middle of a sample, while the whole trace is in sight. */
async function pointOver(position) {
  const { x, y, width, height } = await screen().boundingBox();
  return [x + 46 + ((position + 0.5) / scope.sampleCount) * (width - 58), y + height / 2];
}

async function saved(format) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(`Save “aes/plain” as ${format}`).click(),
  ]);
  return readFileSync(await download.path());
}

it('leads from a click to the instruction and its line, steps, and marks the samples of a line', async () => {
  await mount({ settings });
  const { execution, value } = await scope.sampleAt(200);
  await page.mouse.click(...(await pointOver(200)));
  await textOf('.scope-instruction code').toBe(execution.instruction);
  await textOf('.scope-terms tfoot').toContain(value.toFixed(3));
  const text = readFileSync(execution.file, 'utf8').split('\n')[execution.line - 1];
  await textOf('[aria-current=true]').toBe(`${execution.line}${text}`);

  const next = await scope.step(await scope.step(200, 'instruction', 1), 'instruction', 1);
  await button('Forward one instruction').dblclick();
  await eventually(() => screen().getAttribute('aria-valuenow')).toBe(String(next));

  await frame();
  const unmarked = await picture();
  await page.getByRole('option', { name: /\^= round_key/ }).click();
  await eventually(picture).not.toBe(unmarked);
  await page.keyboard.press('Escape');
  await eventually(picture).toBe(unmarked);
});

it('selects by dragging, by keys and by numbers', async () => {
  await mount({ settings, selectable: true, details: false });
  await page.mouse.move(...(await pointOver(300)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOver(100)), { steps: 3 });
  await page.mouse.up();
  await selection().toEqual({ from: 100, to: 301 });
  await type('up to', scope.firstCycle + 150);
  await selection().toEqual({ from: 100, to: 150 });

  for (const key of ['Home', '+', '+', 'ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight'])
    await screen().press(key);
  await selection().toEqual({ from: 1, to: 4 });
});

it('zooms to one sample by the wheel, and by a pinch', async () => {
  await mount({ settings, details: false });
  await page.mouse.move(...(await pointOver(300)));
  await page.mouse.wheel(0, -5000);
  await textOf('.scope-caption').toMatch(/: [12] of \d+ samples/);
  await screen().press('0');
  await textOf('.scope-caption').toContain(`all ${scope.sampleCount} samples`);

  const session = await page.context().newCDPSession(page);
  for (const [type, ...positions] of [['touchStart', 250, 300], ['touchMove', 175, 375], ['touchEnd']]) {
    const points = await Promise.all(positions.map(pointOver));
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  }
  // The fingers part fourfold. A sample at either edge counts if any of it is in sight.
  const shown = async () => Number(/(\d+) of/.exec(await page.locator('.scope-caption').textContent())?.[1]);
  await eventually(async () => Math.abs((await shown()) - scope.sampleCount / 4)).toBeLessThan(2);
});

it('offers a lesson’s faults alone, and moves the one fault that it allows', async () => {
  await mount({ settings, details: false, aim: { effects: ['flip:r0:7', 'skip'], most: 1 } });
  const faults = () => eventually(() => page.locator('.scope-faults code').allTextContents());
  expect(await page.getByLabel('Fault', { exact: true }).locator('option').count()).toBe(2);
  await page.mouse.click(...(await pointOver(100)));
  await button('Strike here').click();
  await faults().toEqual([`flip:r0:7@c:${scope.firstCycle + 100}`]);
  await page.getByLabel('Fault', { exact: true }).selectOption('skip');
  await type('At cycle', scope.firstCycle + 7);
  await button('Move the fault here').click();
  await faults().toEqual([`skip@c:${scope.firstCycle + 7}`]);
});

it('exports what it shows', { tags: 'long' }, async () => {
  await mount({ settings, details: false });
  await button('Mean').click();
  await type('Traces', 7);
  await textOf('.scope-caption').toContain('The mean of 7 traces');
  const [heading, ...rows] = String(await saved('CSV')).split('\r\n');
  const mean = await scope.mean(7);
  expect(heading).toBe('Modelled cycle,The mean of 7 traces (leaked bits)');
  expect(rows).toEqual(
    Array.from({ length: scope.sampleCount }, (_, at) => `${scope.firstCycle + at},${mean.valueAt(at)}`),
  );
  expect(String((await saved('PNG')).subarray(1, 4))).toBe('PNG');
});

it('keeps the functions’ names to itself while the ribbon is hidden', async () => {
  await mount({ settings, details: false });
  await textOf('.scope').toContain('sub_bytes');
  await button('Functions').click();
  await textOf('.scope').not.toContain('sub_bytes');
  await mount({ settings, ribbonLocked: true, details: false });
  await textOf('.scope').not.toMatch(/sub_bytes|Functions/);
});

it('says what went wrong, and can be cancelled', async () => {
  await mount({ settings: { ...settings, window: 'no_such' } });
  await textOf('[role=alert]').toContain('no function "no_such"');

  await mount({ settings: { device: 'aes/chained', switches: { blocks: '100' } }, details: false });
  await button('Mean').click();
  await type('Traces', 50_000);
  await textOf('.scope-message').toMatch(/about \d+ s left/);
  await button('Cancel').click();
  await textOf('.scope-message').toContain('Cancelled');
  await button('Single').click();
  await textOf('.scope-caption').toContain('Trace 0');
});

it.each([
  ['light', 390],
  ['dark', 1280],
])('fits and has no fault that axe finds, in the %s at %i pixels', async (colorScheme, width) => {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 844 });
  await mount({
    settings: { ...settings, model: 'bench', inputs: 'fixed-vs-random' },
    initialView: 'difference',
    selectable: true,
  });
  await button('Forward one line').click();
  await page.locator('[aria-current=true]').waitFor();
  await page.getByRole('listbox').press('ArrowDown');
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});
