import { readFileSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { isArmExecutable } from '../../emulator/firmware/elf.ts';
import { button, expectAccessible, PATIENCE_MS, runToEnd, side, visiting } from '../testing/app.ts';
import { hostSite } from '../testing/host.ts';
import {
  addressOf,
  comparing,
  CONSTANT_TIME,
  EARLY_EXIT,
  editor,
  notes,
  replaceCode,
  runCode,
  savedCode,
  verdict,
} from '../testing/workshop.ts';

const visit = visiting();

const drafts = (page) => page.getByLabel('Draft, kept in this browser');
const link = (page, name) => page.getByRole('link', { name, exact: true });

/** Storage has all that this tab has typed. */
const stored = (page) =>
  page.waitForFunction(
    () => JSON.parse(sessionStorage.getItem('leaklab-unsaved drafts'))?.value.length === 0,
  );

async function inNewTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(address, page.url()).href);
  return tab;
}

it('ends each kind of runaway code in a message, keeps it, and then runs good code', async () => {
  const doublings = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} M${n}`).join('\n');
  const sources = [
    [comparing('    for (;;) {\n        __asm__ volatile("");\n    }'), 'It does not return'],
    [
      comparing(
        '    return compare_early_exit(pin, typed) + compare_early_exit(typed, pin) * *(volatile uint8_t *)pin;',
      ),
      'It crashes',
    ],
    [
      comparing('    static volatile uint8_t huge[1 << 30] = {1};\n    return huge[pin[0]];'),
      'It does not compile',
    ],
    [
      comparing('    volatile uint8_t huge[1 << 28];\n    return huge[pin[0]];'),
      /It does not compile|It crashes/,
    ],
    [
      `#define M0 x++;\n${doublings}\n${comparing('    int x = 0;\n    M40\n    return x;')}`,
      'It does not compile',
    ],
    [EARLY_EXIT + `/* ${'x'.repeat(74)} */\n`.repeat(13_000), 'It does not compile'],
  ];
  const page = await visit('#/workshop');
  for (const [source, heading] of sources) {
    await replaceCode(page, source);
    expect((await runCode(page)).at(-1)).toMatch(heading);
    expect(await savedCode(page)).toBe(source);
  }
  await page.reload();
  expect(await savedCode(page)).toBe(sources.at(-1)[0]);
  await replaceCode(page, CONSTANT_TIME);
  expect((await runCode(page)).at(-1)).toBe('Timing: not broken with 10 tries');
});

it('shows an error and a wrong result at their lines, and links lines and instructions both ways', async () => {
  const page = await visit('#/workshop');
  await replaceCode(page, comparing('    int same = 1;\n    return smae;'));
  expect(await runCode(page)).toEqual(['It does not compile']);
  expect(await notes(page)).toEqual([expect.stringMatching(/^Error: use of undeclared identifier 'smae'/)]);
  await button(page, 'early-exit.c:8').click();
  expect(await page.locator('.cm-activeLine').textContent()).toBe('    return smae;');
  await expectAccessible(page);

  await replaceCode(page, comparing('    return typed[0] == pin[0];'));
  expect((await runCode(page)).at(-1)).toBe('A result is wrong');
  expect(await verdict(page).locator('.trial-call dd').allTextContents()).toEqual([
    expect.stringMatching(/^\d{8}$/),
    expect.stringMatching(/^\d{8}$/),
    '00',
    '01',
  ]);

  await page.getByRole('option', { name: /strb/ }).click();
  expect(await page.locator('.cm-activeLine').textContent()).toMatch(/\*accepted = /);
  await editor(page).getByText('return').click();
  await page.getByRole('option', { name: /ldrb/, selected: true }).first().waitFor();
  expect(await page.getByRole('option', { name: /strb/, selected: true }).count()).toBe(0);
});

it('cancels a long attack, and runs again', async () => {
  const page = await visit(addressOf('aes/masked', { traces: 5_000_000 }));
  await button(page, 'Run').click();
  await page.locator('.trial[data-stage=checking]').waitFor();
  await button(page, 'Cancel').click();
  await verdict(page).getByText('Cancelled.').waitFor();
  await page.getByLabel('Attack or test').selectOption('cycles');
  expect((await runCode(page)).at(-1)).toMatch(/measured$/);
});

it('runs a blank file, and compares it with a version that was kept', async () => {
  const page = await visit('#/workshop');
  await link(page, 'Blank file').click();
  await editor(page).getByText('square and multiply').waitFor();
  expect(await runCode(page)).toEqual([
    'It compiles',
    'It runs',
    expect.any(String),
    'Constant-time check: leaks',
  ]);
  const example = await savedCode(page);

  await button(page, 'Keep this version as the original').click();
  const branch = 'if ((*exponent >> bit) & 1) value *= *base;';
  await replaceCode(page, example.replace(branch, 'value *= *base;'));
  expect((await runCode(page)).at(-1)).toBe('A result is wrong');
  await replaceCode(
    page,
    example.replace(branch, 'value *= 1 + opaque((*exponent >> bit) & 1) * (*base - 1);'),
  );
  expect((await runCode(page)).at(-1)).toBe('Constant-time check: no leak found');
  await verdict(page).getByText('The original: leaks').waitFor();
});

it('carries the code through a link, the notebook, the playground and its scope', async () => {
  const page = await visit('#/workshop');
  await replaceCode(page, CONSTANT_TIME);
  await runCode(page);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the ELF').click()]);
  expect(isArmExecutable(readFileSync(await download.path()))).toBe(true);
  await button(page, 'Pin to the notebook').click();
  const shared = new URL(await page.getByRole('textbox', { name: 'Link with this code' }).inputValue());
  expect(await savedCode(await visit(shared.hash))).toBe(CONSTANT_TIME);

  const other = await inNewTab(page, '#/playground');
  await button(other, 'Open').click();
  await side(other, 2).getByText('Early-exit PIN check, edited').waitFor();
  await runToEnd(other);
  expect(await other.locator('.side .verdict strong').allTextContents()).toEqual(['Broken.', 'Not broken.']);
  await other.getByLabel('Attack or test').selectOption('trace');
  await side(other, 2).getByText('differences |=').waitFor({ state: 'attached' });
  await side(other, 2)
    .getByRole('link', { name: 'Edit this code', includeHidden: true })
    .dispatchEvent('click');
  expect(await savedCode(other)).toBe(CONSTANT_TIME);
});

describe('a draft', () => {
  it('is not overwritten by "Edit this code", and comes back after a reset and a deletion', async () => {
    const page = await visit('#/workshop');
    await replaceCode(page, CONSTANT_TIME);
    await page.evaluate(() => (location.hash = '#/playground'));
    await link(page, 'Set up your own').click();
    await page.getByLabel('Device', { exact: true }).selectOption('pin/early-exit');
    await link(page, 'Edit this code').first().click();
    expect(await savedCode(page)).toBe(EARLY_EXIT);
    await editor(page).pressSequentially('/* mine */');
    expect(await savedCode(page)).toContain('/* mine */');
    await drafts(page).selectOption({ index: 1 });
    await editor(page).getByText('differences').first().waitFor();
    expect(await savedCode(page)).toBe(CONSTANT_TIME);

    await button(page, 'Reset this file').click();
    expect(await savedCode(page)).toBe(EARLY_EXIT);
    await page.reload();
    await button(page, 'Undo the deletion').click();
    expect(await savedCode(page)).toBe(CONSTANT_TIME);

    await button(page, 'Delete').click();
    await editor(page).getByText('/* mine */').waitFor();
    await button(page, 'Undo the deletion').click();
    await editor(page).getByText('differences').first().waitFor();
    expect(await drafts(page).locator('option').count()).toBe(2);
  });

  it('that two tabs change becomes two, and both are in a backup', async () => {
    const page = await visit('#/workshop');
    await replaceCode(page, CONSTANT_TIME);
    await stored(page);
    const other = await inNewTab(page, '#/workshop');
    expect(await savedCode(other)).toBe(CONSTANT_TIME);
    // A tab that gets the focus looks at storage again. This one is not to know of the other's change.
    await other.evaluate(() => addEventListener('focus', (event) => event.stopImmediatePropagation(), true));
    const texts = ['/* one */', '/* two */'];
    for (const [index, tab] of [page, other].entries()) {
      await replaceCode(tab, texts[index]);
      await stored(tab);
    }
    expect([await savedCode(page), await savedCode(other)]).toEqual(texts);

    const data = await inNewTab(page, '#/data');
    const [download] = await Promise.all([
      data.waitForEvent('download'),
      button(data, 'Save to a file').click(),
    ]);
    const elsewhere = await visit('#/data');
    for (const said of ['2 new drafts', '0 new drafts']) {
      await elsewhere.locator('input[type=file]').setInputFiles(await download.path());
      await elsewhere.getByText(said).waitFor();
    }
    await button(elsewhere, 'Your code').click();
    await link(elsewhere, 'Workshop').click();
    expect(await savedCode(elsewhere)).toBe(texts[1]);
  });

  it('outlasts a reload where lasting storage is blocked, and the page says that it is', async () => {
    const page = await visit('icon.svg');
    await page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('', 'SecurityError');
      };
    });
    await page.goto(new URL('./#/workshop', page.url()).href);
    await replaceCode(page, CONSTANT_TIME);
    await page.reload();
    expect(await savedCode(page)).toBe(CONSTANT_TIME);
    await page.getByRole('alert').getByText('does not let LeakLab use its storage').first().waitFor();
  });
});

it.each([
  ['light', 390, 720],
  ['dark', 1024, 768],
  ['dark', 1440, 900],
])('fits and passes axe in the %s theme at %i x %i, also when stale', async (colorScheme, width, height) => {
  const page = await visit(addressOf('aes/plain'), { colorScheme, viewport: { width, height } });
  expect((await runCode(page)).at(-1)).toMatch(/: broken with \d+ traces$/);
  await verdict(page)
    .getByRole('button', { name: /^steps\.c:/ })
    .first()
    .click();
  await page.locator('.margin-note').first().waitFor();
  await expectAccessible(page);
  await editor(page).press('Enter');
  await verdict(page).getByText('has changed since this ran').waitFor();
  await expectAccessible(page);
});

it('compiles and attacks in Firefox, from a static host', async () => {
  const host = await hostSite();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.LEAKLAB_FIREFOX,
    protocolTimeout: 2 * PATIENCE_MS,
  });
  try {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    const code = { files: { 'wasm/crypto/pin/early-exit.c': CONSTANT_TIME }, level: '2' };
    const devices = [{ name: 'pin/early-exit', switches: {}, code }];
    await tab.goto(host.address + addressOf('', { devices, analysis: 'timing' }));
    await (await tab.waitForSelector('.workshop-toolbar .primary')).click();
    const trial = await tab.waitForSelector('.trial[data-stage=done]');
    expect(await trial.evaluate(({ textContent }) => textContent)).toMatch(
      /The results are right.*Timing: not broken.*The original: broken/,
    );
    expect(host.missed).toEqual([]);
  } finally {
    await browser.close();
    host.stop();
  }
});
