// The user's firmware as a device: in the playground, the notebook, a backup, a saved run and the matrix.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { COMMAND, workspace } from '../../cli/testing/command.ts';
import { build } from '../../emulator/firmware/testing/build.ts';
import { compile } from '../../emulator/testing/gcc.ts';
import { button, expectAccessible, keyShown, runToEnd, side, unfold, visiting } from '../testing/app.ts';

const LOCK = `int unlock(const unsigned char *pin, const unsigned char *tried) {
  for (int digit = 0; digit < 8; digit++)
    if (pin[digit] != tried[digit]) return 0; /* gives up early */
  return 1;
}
void answer(const unsigned char *pin, const unsigned char *tried, char *out) { *out = unlock(pin, tried); }`;
const UNLOCK = 'unlock(key:8, input:8)';
const PHONE = { viewport: { width: 390, height: 844 } };

const visit = visiting();
const { cwd, write } = workspace();

beforeAll(() => {
  write('lock.elf', build(LOCK, '-g -O1'));
  write('rebuilt.elf', build(LOCK, '-g -Os'));
  write('main.c', LOCK);
  const sources = ['plain', 'sbox', 'schedule', 'steps'].map((name) => `wasm/crypto/aes/${name}.c`);
  write('aes.elf', compile(['-O1', '-g', ...sources]));
});

const give = (page, ...names) =>
  page
    .locator('input[type=file]')
    .first()
    .setInputFiles(names.map((name) => join(cwd, name)));
const go = (page, hash) => page.goto(page.url().replace(/#.*/, hash));
const pathOf = (page) => page.url().replace(/.*#/, '#');

async function type(field, text) {
  await field.fill(text);
  await field.press('Enter');
}
const functionField = (page) => page.getByLabel('Function', { exact: true });

async function saved(page, label, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  await download.saveAs(join(cwd, name));
}

async function resultsOfCommands(page) {
  const commands = await page.getByRole('textbox', { name: 'The same on the command line' }).inputValue();
  const script = `leaklab() { "$NODE" "$COMMAND" "$@" --json; }\n`;
  const options = { cwd, env: { NODE: process.execPath, COMMAND }, stdio: 'pipe' };
  return commands
    .split('\n')
    .map((command) => JSON.parse(execFileSync('/bin/sh', ['-c', script + command], options)));
}

function storedBuilds(page) {
  return page.evaluate(async () => {
    if (!(await indexedDB.databases()).some(({ name }) => name === 'leaklab-firmware')) return 0;
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('leaklab-firmware'));
    return resultOf(database.transaction('firmware').objectStore('firmware').count());
  });
}

async function openLock(settings) {
  const page = await visit('#/playground', settings);
  await page.getByRole('link', { name: 'Set up your own' }).click();
  await page.getByLabel('Device', { exact: true }).selectOption('Your firmware…');
  await give(page, 'lock.elf', 'main.c');
  await type(functionField(page), UNLOCK);
  await sourceLine(page).waitFor();
  return page;
}
const sourceLine = (page) => page.getByRole('option', { name: /gives up early/ });

it('goes from Your firmware to stand beside one of ours, under one key, as its commands and the matrix do', async () => {
  const page = await visit('#/own/firmware');
  await give(page, 'aes.elf');
  await type(functionField(page), 'aes_plain_encrypt(buf:schedule:176, input:16, out:16)');
  await button(page, 'Add a call before it').click();
  await type(functionField(page).first(), 'aes_expand_key(buf:schedule:176, key:16)');
  await page.locator('.scope[data-status=done]').waitFor();
  await page.getByRole('link', { name: 'Open in the playground' }).click();

  await page.getByLabel('Beside it').selectOption('pin/early-exit');
  expect(await page.getByRole('alert').textContent()).toMatch(/16 bytes of key .* takes 8 bytes of key/);
  await page.getByLabel('Beside it').selectOption('aes/plain');
  await page.getByLabel('Attack or test').selectOption('cpa');
  await runToEnd(page);
  const key = await keyShown(page, 2);
  expect(await keyShown(page, 1)).toBe(key);
  expect(await resultsOfCommands(page)).toMatchObject([
    { key, confirmed: true },
    { key, confirmed: true },
  ]);
  await expectAccessible(page);

  await go(page, '#/matrix/aes');
  const cell = page.getByRole('button', { name: /^CPA against aes_plain_encrypt in aes.elf/ });
  await cell.click();
  await cell.and(page.locator('[data-verdict=key]')).waitFor();
  await go(page, '#/matrix/pin');
  await page.getByRole('columnheader', { name: 'Hardened' }).first().waitFor();
  expect(await page.getByRole('columnheader', { name: /aes.elf/ }).count()).toBe(0);
});

it('has a fault map whose tries open in the debugger, and outlasts a reload without being stored', async () => {
  const page = await openLock(PHONE);
  await page.getByLabel('Attack or test').selectOption('sweep');
  await type(page.getByLabel('A fault’s goal'), 'return=1');
  await runToEnd(page);
  const [{ tries }] = await resultsOfCommands(page);
  await page.getByText(`Of ${tries} tries`).first().waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Next/ }).click();
  await button(page, 'Open it in the debugger').click();
  await page.getByText('with faults, and in grey without').first().waitFor();

  await page.reload();
  await sourceLine(page).waitFor();
  expect(await storedBuilds(page)).toBe(0);
});

it('asks for a link’s file by its name and its hash, and offers to use another build', async () => {
  const link = pathOf(await openLock());
  const hash = createHash('sha256')
    .update(readFileSync(join(cwd, 'lock.elf')))
    .digest('hex');
  const page = await visit(link);
  await page.getByText(`needs the file lock.elf, whose SHA-256 is ${hash}`).waitFor();
  await give(page, 'rebuilt.elf');
  await button(page, 'Use it with the same calls').waitFor();
  expect(await side(page, 1).count()).toBe(0);
  await button(page, 'Use it with the same calls').click();
  await page.getByRole('heading', { name: 'unlock in rebuilt.elf' }).waitFor();

  await go(page, link);
  await give(page, 'lock.elf');
  await page.getByRole('heading', { name: 'unlock in lock.elf' }).waitFor();
});

it('is stored with its notebook entries, travels in a backup, and goes with the last entry until that is undone', async () => {
  const first = await openLock();
  await button(first, 'Pin this run').click();
  await unfold(first);
  await type(first.getByLabel('Seed'), '2');
  await button(first, 'Pin this run').click();
  await expect.poll(() => storedBuilds(first)).toBe(1);
  await go(first, '#/data');
  await saved(first, 'Save to a file', 'backup.json');
  await first.getByText('The file holds your firmware (lock.elf)').waitFor();

  const page = await visit('#/data');
  await give(page, 'backup.json');
  await page.getByText('2 new notes').waitFor();
  await go(page, '#/playground');
  await button(page, 'Delete').first().click();
  await button(page, 'Open').click();
  await sourceLine(page).waitFor();
  expect(await storedBuilds(page)).toBe(1);
  await button(page, 'Delete').click();
  await expect.poll(() => storedBuilds(page)).toBe(0);
  await page.reload();
  await button(page, 'Undo the deletion').click();
  await expect.poll(() => storedBuilds(page)).toBe(1);

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await sourceLine(otherTab).waitFor();
});

it('is in the file of a saved run, which another browser presents with its source', async () => {
  const first = await openLock();
  await first.getByLabel('Attack or test').selectOption('constant-time');
  await runToEnd(first);
  await button(first, 'Save the finished run').click();
  await first.getByText('Saved. Show it').waitFor();
  await go(first, '#/teach/runs');
  await first.getByText('Its file holds your firmware (lock.elf)').waitFor();
  await saved(first, 'Save as a file', 'run.json');

  const page = await visit('#/teach/runs');
  await give(page, 'run.json');
  await page.getByRole('link', { name: /unlock in lock.elf/ }).click();
  await page.getByText('gives up early').first().waitFor();
});

it('has one goal on Your firmware, for the fault map and the report, and a column among the PIN checks', async () => {
  const page = await visit('#/own/firmware');
  await give(page, 'lock.elf');
  await type(functionField(page), UNLOCK);
  const goals = page.getByLabel('A fault’s goal');
  const command = page.getByRole('textbox', { name: 'The same in your CI' });
  await type(goals, 'return=1');
  await page.getByLabel('Attack or test').selectOption('sweep');
  expect([await goals.first().inputValue(), await goals.count()]).toEqual(['return=1', 2]);
  expect(await command.inputValue()).toContain('--goal return=1');
  await type(goals.first(), '');
  expect(await command.inputValue()).not.toContain('--goal');

  await go(page, '#/matrix/pin');
  await page.getByRole('columnheader', { name: 'Hardened' }).first().waitFor();
  expect(await page.getByRole('columnheader', { name: /lock.elf/ }).count()).toBe(0);
  await page.goBack();
  await type(functionField(page), 'answer(key:8, input:8, out:1)');
  await go(page, '#/matrix/pin');
  await page.getByRole('columnheader', { name: /lock.elf/ }).waitFor();
  const verdicts = [];
  for (const cell of await page.getByRole('button', { name: /against answer in lock.elf/ }).all()) {
    await cell.click();
    verdicts.push(await cell.and(page.locator('[data-verdict]')).getAttribute('data-verdict'));
  }
  // As on our own early exit, CPA fails, since few tries reach the later digits.
  expect(verdicts).toEqual(['key', 'fails', 'partial']);
});
