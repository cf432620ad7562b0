import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { button, expectAccessible, watch } from '../testing/app.ts';
import { launchChromium, serveApp } from '../testing/browser.ts';
import { hostSite } from '../testing/host.ts';
import { runCode } from '../testing/workshop.ts';

const faults = [];
let browser, context, host;
beforeAll(async () => {
  browser = await launchChromium();
});
beforeEach(async () => {
  [context, host] = [await browser.newContext(), await hostSite()];
  watch(context, 'http://127.0.0.1:', faults);
});
afterEach(async () => {
  await context.close();
  host.stop();
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser.close());

async function open(address) {
  const tab = await context.newPage();
  await tab.goto(address);
  return tab;
}

const ready = (tab) => tab.getByText('Ready offline.').waitFor();
const scriptOf = (tab) => tab.locator('script[src]').getAttribute('src');

/** The site as a later release would have it: every script has another name. */
function nextRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync('dist/site', folder, { recursive: true });
  const scripts = new Set(readdirSync(join(folder, 'assets')).filter((name) => name.endsWith('.js')));
  const renamed = (text) =>
    text.replace(/[\w.-]{1,80}\.js\b/g, (name) =>
      scripts.has(name) ? name.replace(/\.js$/, '-next.js') : name,
    );
  for (const path of ['index.html', 'service-worker.js', ...[...scripts].map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(folder, path), 'utf8');
    rmSync(join(folder, path));
    if (path.includes('formats-tasks')) writeFileSync(join(folder, renamed(path)), text);
    else
      writeFileSync(
        join(folder, renamed(path)),
        renamed(text).replaceAll('"revision":"', '"revision":"next'),
      );
  }
  return folder;
}

it('at most 1.5 MB comes before the first trace, and the service worker after it', async () => {
  const { address, stop } = await serveApp();
  onTestFinished(stop);
  const finished = [];
  context.on('requestfinished', (request) => finished.push(request));
  // Without the emulator there is no trace.
  const held = [];
  let hold = (route) => held.push(route);
  await context.route('**/emulator-*.wasm', (route) => hold(route));
  await context.clock.install();
  const tab = await open(address);
  await expect.poll(() => held.length, { timeout: 60_000 }).toBeGreaterThan(0);
  expect(await tab.locator('[data-offline]').getAttribute('data-offline')).toBe('later');
  hold = (route) => route.continue();
  await Promise.all(held.map(hold));
  await tab.locator('[data-live]').waitFor();
  const own = finished.filter((request) => !request.serviceWorker());
  await context.clock.fastForward(8000);
  await expect.poll(() => tab.locator('[data-offline]').getAttribute('data-offline')).not.toBe('later');

  const sizes = await Promise.all(own.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, each) => sum + each.responseBodySize + each.responseHeadersSize, 0);
  console.log(`${bytes} bytes in ${own.length} requests before the first trace`);
  expect(own.map((request) => request.url())).toContainEqual(expect.stringMatching(/emulator-/));
  expect(bytes).toBeLessThanOrEqual(1_500_000);
  await ready(tab);
});

it('a link straight to a lesson also keeps the app, which then opens from a sub-path with any parameters', async () => {
  await ready(await open(`${host.address}#/lesson/reading-a-trace/rounds`));
  expect(host.missed).toEqual([]);
  host.stop();
  const tab = await open(`${host.address}?course=7`);
  await tab.locator('[data-live]').waitFor();
  await ready(tab);
});

it('the device check keeps the app, and says so', async () => {
  const tab = await open(`${host.address}#/teach/check`);
  await tab.getByRole('cell', { name: /holds the app and its lessons/ }).waitFor();
  host.stop();
  await (await open(host.address)).locator('[data-live]').waitFor();
});

it('the compiler is kept only when asked for, then works offline, and follows an update', async () => {
  const tab = await open(host.address);
  await ready(tab);
  await tab.getByText('The C compiler still needs the network.').waitFor();
  expect(host.asked.filter((address) => /\.kit$|llvm|generate-/.test(address))).toEqual([]);
  await button(tab, 'Keep the compiler too (24 MB)').click();
  await tab.locator('[data-compiler=kept]').waitFor();

  host.show(nextRelease());
  await tab.reload();
  await Promise.all([tab.waitForEvent('load'), button(tab, 'Reload').click()]);
  await tab.locator('[data-compiler=kept]').waitFor();
  expect(await scriptOf(tab)).toContain('-next.js');

  host.stop();
  expect((await runCode(await open(`${host.address}#/workshop`)))[0]).toMatch(/compiles/i);
});

it('the device check says whether the compiler is kept, and keeps it', async () => {
  const tab = await open(`${host.address}#/teach/check`);
  await tab.getByRole('row', { name: /The C compiler.*It is not kept/ }).waitFor();
  await expectAccessible(tab);
  await button(tab, 'Keep the C compiler (24 MB)').click();
  await tab.getByRole('row', { name: /The C compiler.*Fine.*It is kept/ }).waitFor();
});

it('with the host gone, the notes open and move the slides, and a handout is drawn', async () => {
  const slides = await open(`${host.address}#/present/v1/dpa-and-cpa.model,dpa-and-cpa.ghosts`);
  await slides.locator('[data-offline=ready]').waitFor({ state: 'attached' });
  host.stop();
  const [notes] = await Promise.all([slides.waitForEvent('popup'), slides.keyboard.press('n')]);
  await button(notes, 'Show the notes, and start the timer').click();
  await notes.getByLabel('Go to a slide').selectOption({ index: 1 });
  await slides.getByText('2 of 2').waitFor();
  await (
    await open(`${host.address}#/teach/handout/dpa-and-cpa`)
  )
    .getByText('Print, or save as PDF')
    .waitFor();
});

it('a copy that fails half way says so, and is made when asked again', async () => {
  const broken = nextRelease();
  rmSync(join(broken, 'licence.txt'));
  host.show(broken);
  const tab = await open(host.address);
  await tab.getByText('No copy could be kept').waitFor();
  host.show('dist/site');
  await button(tab, 'Keep a copy').click();
  await ready(tab);
});

it('an update waits for the other tabs, breaks none of them, and keeps the progress', async () => {
  const first = await open(`${host.address}#/lesson/reading-a-trace/rounds`);
  await first.getByRole('radio').first().check();
  await first.locator('fieldset[name=task] input').fill('10');
  await button(first, 'Check').click();
  await first.getByRole('link', { name: 'Continue' }).waitFor();
  await ready(first);

  host.show(nextRelease());
  const second = await open(host.address);
  for (const tab of [first, second]) await tab.getByText('A newer LeakLab is ready').waitFor();
  await expectAccessible(second);
  await button(second, 'Reload').click();
  await second.getByText('Close LeakLab’s other tabs first').waitFor();

  // The host no longer has this page's script, and this tab has never loaded it.
  await first.getByRole('link', { name: 'Reference', exact: true }).click();
  await first.locator('.glossary').waitFor();
  expect(await scriptOf(first)).not.toContain('-next.js');
  await first.close();

  host.stop();
  await Promise.all([second.waitForEvent('load'), button(second, 'Reload').click()]);
  await second.getByText(/^1 of \d steps done/).waitFor();
  await second.locator('[data-live]').waitFor();
  expect(await scriptOf(second)).toContain('-next.js');
  expect(await button(second, 'Reload').count()).toBe(0);
});
