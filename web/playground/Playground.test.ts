import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, expectAccessible, keyShown, runToEnd, side, unfold, visiting } from '../testing/app.ts';

const visit = visiting();
const PLAIN = [{ name: 'aes/plain', switches: {} }];
const linkTo = (changes) => `#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices: PLAIN, ...changes })}`;
const alert = (page) => page.getByRole('alert').textContent();

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

async function predict(page, source) {
  await page.getByRole('textbox', { name: 'Your prediction' }).fill(source);
}

it(
  'a link reproduces its result in a clean browser, and its command does on the command line',
  { tags: 'long' },
  async () => {
    const page = await visit('#/playground');
    await page.getByRole('link', { name: 'Set up your own' }).click();
    await unfold(page);
    await page.getByLabel('Fresh masks for').selectOption('per-round');
    await page.getByLabel('Core').selectOption('m0');
    await page.getByLabel('Leakage model').selectOption('bench');
    await type(page, 'Noise (leaked bits)', '1,5');
    await type(page, 'Traces', '120');
    await button(page, 'New seed').click();
    await runToEnd(page);
    const result = await page.locator('.sides').innerText();
    expect(result).toContain('Cortex-M0 · bench model · noise 1.5');

    const link = await page.getByRole('textbox', { name: 'Link to this set-up' }).inputValue();
    expect(link).toBe(page.url());
    const other = await visit(new URL(link).hash);
    await runToEnd(other);
    expect(await other.locator('.sides').innerText()).toBe(result);

    const commands = (
      await page.getByRole('textbox', { name: 'The same on the command line' }).inputValue()
    ).split('\n');
    const keys = commands.map(
      (line) =>
        JSON.parse(
          execFileSync('sh', ['-c', `${line.replace('leaklab', 'node dist/node/leaklab.js')} --json`]),
        ).key,
    );
    expect(keys).toEqual([await keyShown(page, 1), await keyShown(page, 2)]);
  },
);

it.each([
  ['damaged', linkTo({}).slice(0, -9), /damaged|cut short/],
  ['oversized', `#/playground/v1-${'A'.repeat(40_000)}`, /32 KiB/],
  ['newer', `#/playground/v99-x${createHash('sha256').update('v99-x').digest('hex').slice(0, 8)}`, /newer/],
  [
    'to an unknown device',
    linkTo({ devices: [{ name: '<b>des</b>', switches: {} }] }),
    /no device "<b>des<\/b>"/,
  ],
])('a link that is %s gets a clear message', async (_kind, link, message) => {
  expect(await alert(await visit(link))).toMatch(message);
});

it('a bad setting is named, and stays there to be mended', async () => {
  const page = await visit(linkTo({}));
  await unfold(page);
  await type(page, 'Key (hex, or a PIN’s digits)', '2b7e');
  expect(await alert(page)).toMatch(/key must be 16 bytes/);
  expect(await page.getByLabel('Key (hex').inputValue()).toBe('2b7e');
  await type(page, 'Key (hex, or a PIN’s digits)', '');
  await type(page, 'Window: a function, or cycles as 100:900', 'nowhere');
  expect(await alert(page)).toMatch(/no function "nowhere"/);
});

it('offers only what fits the device', { tags: 'long' }, async () => {
  const page = await visit(linkTo({}));
  await page.getByLabel('Device', { exact: true }).selectOption('pin/early-exit');
  const offered = await page
    .getByLabel('Attack or test')
    .locator('option')
    .evaluateAll((options) => options.map(({ value }) => value));
  expect(offered).toEqual([
    'glitch',
    'pin-alarm',
    'pin-cpa',
    'timing',
    'trace',
    'script',
    'tvla',
    'snr',
    'success',
    'constant-time',
    'sweep',
    'cycles',
  ]);
  await page.getByLabel('Attack or test').selectOption('timing');
  await page.getByLabel('Beside it').selectOption('pin/constant-time');
  await runToEnd(page);
  expect(await page.locator('.verdict strong').allTextContents()).toEqual(['Broken.', 'Not broken.']);
  await expectAccessible(page);
});

it('constant data gives an explanation and no key', { tags: 'long' }, async () => {
  const page = await visit(linkTo({ noise: 0, window: '0:3', traces: 50 }));
  await runToEnd(page);
  expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/^Not broken.*same in every trace/);
  expect(await keyShown(page, 1)).toBe('?'.repeat(16));
});

describe('typed code', () => {
  it(
    'that loops, throws or reaches out is stopped and explained, and nothing is lost',
    { tags: 'long' },
    async () => {
      const page = await visit(linkTo({ traces: 300 }));
      await button(page, 'Pin this run').click();
      await page.getByText('Your own prediction').click();
      for (const [source, message] of [
        ['for (;;);', /loop/],
        ['throw new Error("<i>oops</i>")', /<i>oops<\/i>/],
        ['fetch("/"), 1', /network/],
        ['localStorage.clear(), 1', /storage/],
      ]) {
        await predict(page, source);
        await page.getByRole('alert').filter({ hasText: message }).waitFor();
        expect(await page.getByRole('textbox', { name: 'Your prediction' }).innerText()).toBe(source);
      }
      await page.reload();
      await page.locator('.entry').waitFor();

      await predict(page, 'bit(sbox(input ^ guess), 0) + weight(sbox(input ^ guess) >> 1)');
      await runToEnd(page);
      expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/^Broken/);
      await expectAccessible(page);
    },
  );
});

it(
  'pinned runs are compared, survive a reload with their notes, and open again',
  { tags: 'long' },
  async () => {
    const page = await visit(linkTo({ analysis: 'tvla', traces: 100 }));
    for (const noise of ['1', '30']) {
      await type(page, 'Noise (leaked bits)', noise);
      await runToEnd(page);
      await button(page, 'Pin this run').click();
    }
    expect(await page.getByRole('figure').filter({ hasText: 'Compared' }).getByRole('listitem').count()).toBe(
      2,
    );
    await page.getByLabel('Note', { exact: true }).last().fill('<b>quiet</b>');
    await button(page, 'Delete').first().click();
    await button(page, 'Undo the deletion').click();
    await expectAccessible(page);

    await page.reload();
    await page.locator('.entry').nth(1).waitFor();
    expect(await page.locator('.entry dd').allTextContents()).toEqual([
      expect.stringMatching(/^No leak/),
      expect.stringMatching(/^Leaks/),
    ]);
    expect(await page.getByLabel('Note', { exact: true }).last().inputValue()).toBe('<b>quiet</b>');
    await button(page, 'Open').last().click();
    expect(await page.getByLabel('Noise (leaked bits)').inputValue()).toBe('1');
  },
);
