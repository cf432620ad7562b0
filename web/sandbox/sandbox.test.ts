import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { launchChromium } from '../testing/browser.ts';
import { readReply } from './reply.ts';
import { listening, USING_STORAGE, WAYS } from './testing/escapes.ts';
import { servePage } from './testing/site.ts';

// Any permutation serves as an S-box here.
const sbox = Array.from({ length: 256 }, (_, x) => (5 * x + 99) & 255);
const helpers = { sbox, invSbox: sbox.map((_, y) => sbox.indexOf(y)) };
const ones = (value) => value.toString(2).replaceAll('0', '').length;

let browser, site, page;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), servePage('web/sandbox/testing/page.html')]);
  page = await browser.newPage();
  await page.goto(site.address);
});
afterAll(() => Promise.all([browser.close(), site.stop()]));

/** The table as JSON, or the error. Either way, no frame may be left. */
async function attempt(source) {
  const outcome = await page.evaluate(
    ([source, helpers]) =>
      window.tabulate(source, helpers).then(
        (table) => JSON.stringify([...table]),
        (error) => `${error.name}: ${error.message}`,
      ),
    [source, helpers],
  );
  expect(await page.locator('iframe').count()).toBe(0);
  return outcome;
}

describe('a typed prediction', () => {
  it.each([
    ['weight(sbox(input ^ guess))', (input, guess) => ones(sbox[input ^ guess])],
    ['// first\ninput - guess / 4; // last', (input, guess) => input - guess / 4],
    [
      'const v = invSbox(input);\r\nreturn distance(v, guess)',
      (input, guess) => ones(sbox.indexOf(input) ^ guess),
    ],
    ['bit(input, 7) > bit(guess, 0)', (input, guess) => Number(input >= 128 && guess % 2 === 0)],
    ['return weight(~input)', (input) => 32 - ones(input)],
    ['const sbox = [4, 9]; return sbox[guess & 1]', (_, guess) => (guess % 2 ? 9 : 4)],
  ])('is tabulated: %j', async (source, expected) => {
    const table = Array.from({ length: 65_536 }, (_, index) => expected(index >> 8, index & 255));
    expect(await attempt(source)).toBe(JSON.stringify(table));
  });

  it.each([
    [' // nothing', /is empty/],
    ['const a = 1;\nreturn a +* 2;\n// end', /syntax error on line 2, near “\* 2;”/],
    ['weight(sbox(input ^ guess)\n\n', /syntax error on line 1, where the code ends too soon/],
    ['weight(input ⊕ guess)', /syntax error/],
    ['let a = 1;\nlet a = 2;\nreturn a', /syntax error on line 2: .*already been declared/],
    ['1 }); fetch("/"); ({', /syntax error on line 1/],
    ['(input, guess) => input ^ guess', /only the inside of the function/],
    ['weight(sbox[input ^ guess])', /Write sbox\(x\) in place of sbox\[x\]/],
    ['const v = input ^ guess;\nweight(v);', /input 0 and guess 0, .* must end with return/],
    ['if (input < 9) return 1', /input 9 and guess 0, .*gave nothing back/],
    ['sbox(input + guess)', /input 1 and guess 255, sbox needs .* 0 to 255, but was given 256/],
    ['distance(input)', /distance needs .* given undefined/],
    ['hw(input)', /hw is not defined\. You can use input, guess/],
    [
      'if (input == 3 && guess == 7) throw new Error("<b>no</b>"); return 0',
      /input 3 and guess 7, .*<b>no<\/b>/,
    ],
    ['throw "x".repeat(1e6)', /^.{50,300}$/],
    ['const f = () => f() + 1; return f()', /call stack/],
    ['1 / (guess - 5)', /input 0 and guess 5, your prediction gave Infinity/],
    ['"7"', /gave the text "7"/],
    ['[input]', /gave an array/],
    ['Math.random()', /nothing random/],
    ['while (true) {}', /still running after 3 seconds/],
    ['fetch("/")', /cannot use the network, so fetch/],
    ['try { new XMLHttpRequest() } catch {} return 1', /cannot use the network/],
    ['import("/a.js"); return 1', /cannot import/],
    ['localStorage.clear()', /cannot use storage, so localStorage/],
    ['self.indexedDB.deleteDatabase("leaklab")', /cannot use storage, so indexedDB/],
    ['document.title', /cannot use the page/],
    ['1+'.repeat(10_000) + '1', /at most 20,000 characters/],
  ])('is refused and explained (case %#)', async (source, message) => {
    const outcome = await attempt(source);
    expect(outcome.slice(0, 400)).toMatch(/^UserError: /);
    expect(outcome).toMatch(message);
  });

  it('can be cancelled, without troubling another that is running', async () => {
    const outcomes = await page.evaluate(async (helpers) => {
      const controller = new AbortController();
      const cancelled = window.tabulate('for (;;);', helpers, controller.signal).catch((error) => error.name);
      const table = await window.tabulate('guess', helpers);
      controller.abort();
      const late = window.tabulate('1', helpers, controller.signal).catch((error) => error.name);
      return [table[258], await cancelled, await late, document.querySelectorAll('iframe').length];
    }, helpers);
    expect(outcomes).toEqual([2, 'AbortError', 'AbortError', 0]);
  });
});

it.each([
  null,
  { table: new Float64Array(7) },
  { table: new Float64Array(65_536).fill(NaN, -1) },
  { table: Array(65_536).fill(1) },
  { problem: 'constructor', detail: '', input: 0, guess: 0 },
  { problem: 'threw', detail: {}, input: 0, guess: 0 },
  { problem: 'threw', detail: '', input: 'any text', guess: 0 },
])('refuses a forged reply (case %#)', (reply) => {
  expect(() => readReply(reply, 1)).toThrow(UserError);
  expect(() => readReply(reply, 1)).toThrow(/interfered with the sandbox/);
});

describe('the frame, with none of the friendly guards', () => {
  const { requests, address, callingHome } = listening();
  const callHome = () => `${callingHome()}.then(postMessage)`;

  it('lets no request out, where a bare worker makes them all', async () => {
    const count = Object.keys(WAYS).length;
    expect(await page.evaluate((script) => window.runInFrame(script), callHome())).toBe(count);
    expect(requests).toEqual([]);

    const bare = await browser.newPage();
    await bare.goto(address());
    await bare.evaluate(
      (script) =>
        new Promise((done) => (new Worker(URL.createObjectURL(new Blob([script]))).onmessage = () => done())),
      callHome(),
    );
    expect(requests).toEqual(expect.arrayContaining(Object.keys(WAYS).map((name) => `/${name}`)));
  });

  it('cannot reach the page’s own server, which the page can', async () => {
    const script = `fetch("${site.address}", { mode: "no-cors" }).then(() => "reached", () => "held").then(postMessage)`;
    expect(await page.evaluate((script) => window.runInFrame(script), script)).toBe('held');
    expect(await page.evaluate(async (url) => (await fetch(url)).ok, site.address)).toBe(true);
  });

  it('cannot touch the page’s storage', async () => {
    const script = `${USING_STORAGE}.then(postMessage)`;
    const after = await page.evaluate(async (script) => {
      localStorage.setItem('kept', 'yes');
      await new Promise(
        (done) => (indexedDB.open('leaklab').onsuccess = ({ target }) => done(target.result.close())),
      );
      const outcomes = await window.runInFrame(script);
      const databases = (await indexedDB.databases()).map(({ name }) => name);
      return { outcomes, databases, caches: await caches.keys(), kept: localStorage.getItem('kept') };
    }, script);
    expect(after).toEqual({
      outcomes: Array(5).fill('rejected'),
      databases: ['leaklab'],
      caches: [],
      kept: 'yes',
    });
  });
});

describe('the editor', () => {
  const editor = () => page.getByRole('textbox', { name: 'Your prediction' });

  it('takes typing, submits it, and lets Tab out', async () => {
    await editor().focus();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' + 1');
    await page.keyboard.press('Control+Enter');
    await expect.poll(() => page.locator('output').textContent()).toBe('weight(sbox(input ^ guess)) + 1');
    await page.keyboard.press('Tab');
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Example');
  });

  it('shows a value that its owner sets', async () => {
    await page.getByRole('button', { name: 'Example' }).click();
    await expect.poll(() => editor().innerText()).toMatch(/^\/\/ One bit\n.*\nreturn bit\(value, 0\);$/);
  });

  it.each(['light', 'dark'])('passes axe in the %s theme', async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id }) => id)).toEqual([]);
  });
});
