// Attack scripts as they come in links, in the built app.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { workspace } from '../../cli/testing/command.ts';
import { toHex } from '../../common/hex.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { experimentsOf } from '../../lab/running/setups.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { button, expectAccessible, runToEnd, settled, side, visiting } from '../testing/app.ts';

const visit = visiting();
const { cwd, leaklab, write } = workspace();
const SETUP = {
  ...DEFAULT_SETUP,
  devices: [{ name: 'aes/plain', switches: {} }],
  analysis: 'script',
  traces: 20,
  seed: 987_654_321,
};
const linkTo = (script, changes) => `#/playground/${encodeSetup({ ...SETUP, script, ...changes })}`;
const editor = (page) => page.getByRole('textbox', { name: 'Your attack' });
const verdict = (page) => side(page, 1).locator('.verdict').textContent();
const printed = (page) => side(page, 1).locator('.printed').textContent();

async function outcomeOf(page, script) {
  await editor(page).fill(script);
  await settled(page, 'idle');
  await runToEnd(page);
  expect(await page.locator('iframe').count()).toBe(0);
  return verdict(page);
}

mkdirSync(join(cwd, 'node_modules'));
symlinkSync(process.cwd(), join(cwd, 'node_modules/leaklab'));
const runInNode = (file) => execFileSync(process.execPath, [file], { cwd, encoding: 'utf8' });

it('gives the same results in the page as in Node, from the same text', { tags: 'long' }, async () => {
  const script = `
const aligned = await bench.prepare('align');
const traces = await aligned.read();
const bytes = cpa(traces, (input, guess) => weight(sbox(input ^ guess)));
const call = await bench.call(traces[0].input);
const fault = await bench.glitch(call.input, 'flip:r1:0@i:2000');
const t = tTest(traces.slice(0, 99), traces.slice(99));
let count = 0;
for await (const batch of bench.batches()) count += batch.count;
console.log(String(count));
console.log([bytes[0].score, mean(call.samples), fault.cycles, hex(fault.output ?? []), peak(t).height].join());
console.log(hex(bytes.map((byte) => byte.guess)), String(await aligned.handIn(bytes.map((byte) => byte.guess))));
console.log((await aligned.attack('cpa')).key);`;
  const page = await visit(linkTo(script, { traces: 250, jitter: 9, noise: 1 }));
  await runToEnd(page);
  expect(await verdict(page)).toMatch(/^Broken/);
  await expectAccessible(page);

  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Save attack.mjs').click()]);
  await saved.saveAs(join(cwd, 'attack.mjs'));
  expect(readFileSync(join(cwd, 'attack.mjs'), 'utf8')).toContain(script);
  const key = toHex(trueKey(experimentsOf(SETUP)[0]));
  expect(runInNode('attack.mjs')).toBe(`${await printed(page)}\naes/plain is broken: its key is ${key}\n`);
});

it('runs the example in both', { tags: 'long' }, async () => {
  const example = readFileSync('examples/own-attack.js', 'utf8');
  const changes = { traces: 1500, noise: 1, window: 'sub_bytes', seed: 1 };
  const page = await visit(linkTo(example.split('// ---\n')[1], changes));
  await runToEnd(page);
  expect(await printed(page)).toMatch(/and it is confirmed$/);
  write('example.mjs', example);
  expect(runInNode('example.mjs')).toMatch(
    new RegExp(`^Key byte 0 .*\n[▁-█]{72} .*\n${await printed(page)}\n$`),
  );
});

it('shows each mistake at its line, as text', { tags: 'long' }, async () => {
  const page = await visit(linkTo(''));
  for (const [script, expected] of [
    ['//\nconst a = (1;\n', /Line 2: There is a syntax error/],
    ['let a;\n\nlet a;', /Line 3: .*already been declared/],
    ['if (true) {\n  plot([1]);\n', /Line 2: .*ends too soon/],
    ['//\nfor (int i = 0; i < 3; i++);', /Line 2: JavaScript has no types/],
    ['//\nthrow new Error("<b>no</b>")', /Line 2: <b>no<\/b>/],
    ['//\nfetch("/")', /Line 2: A script cannot use the network/],
    ['//\n\nawait bench.call([1])', /Line 3: The device takes 16 bytes/],
    ['new Array(1e9).fill(0)', /Line 1: An array of 1,000,000,000 items is too large/],
    ['new Float64Array(1e12)', /Line 1: .*too large for the memory/],
  ]) {
    expect(await outcomeOf(page, script)).toMatch(expected);
    await page.locator('.cm-lint-marker-error').first().waitFor();
  }
  await editor(page).fill('const traces = bench.read();');
  await page.getByText('write await before it').waitFor();
});

it('completes names, with their help', { tags: 'long' }, async () => {
  const page = await visit(linkTo('', { options: { without: 'glitch' } }));
  await editor(page).pressSequentially('bench.');
  await page.getByRole('option', { name: /^read.*a list of traces/ }).waitFor();
  expect(await page.getByRole('option', { name: /^glitch/ }).count()).toBe(0);
});

it('can be cancelled in an endless loop, and keeps the draft', { tags: 'long' }, async () => {
  const page = await visit(linkTo(undefined));
  const script = 'console.log("begun"); for (;;);';
  await editor(page).fill(script);
  await page.keyboard.press('Control+Enter');
  await side(page, 1).getByText('begun').waitFor();
  await button(page, 'Cancel').click();
  await expect.poll(() => page.locator('iframe').count()).toBe(0);

  await page.reload();
  expect(await editor(page).textContent()).toBe(script);
  await button(page, 'Start again from the example').click();
  await expect.poll(() => editor(page).textContent()).toContain('cpa(traces');
  await button(page, 'Go back to').click();
  await expect.poll(() => editor(page).textContent()).toBe(script);
});

it.each([
  'for (;;);',
  'for (;;) console.log(1);',
  'await new Promise(() => {});',
  'for (;;) bench.call([]).catch(() => 0);',
  'const all = []; for (;;) all.push(all.length);',
  'const all = []; for (;;) all.push({ a: [all.length] });',
])('ends %j in a message, and keeps the draft', { tags: 'long' }, async (script) => {
  const page = await visit(linkTo(''));
  expect(await outcomeOf(page, script)).toMatch(/^The script stopped/);
  expect(await editor(page).textContent()).toBe(script);
});

it('attacks the user’s own file, which it cannot call', { tags: 'long' }, async () => {
  expect(leaklab('capture aes/plain --traces 300 --seed 3 --out set.npz').status).toBe(0);
  const page = await visit('#/own/traces');
  await page.locator('input[type=file]').first().setInputFiles(join(cwd, 'set.npz'));
  await page.getByLabel('Attack or test').selectOption('script');
  await runToEnd(page);
  expect(await verdict(page)).toMatch(/^Broken/);
  expect(await outcomeOf(page, 'await bench.call([])')).toMatch(/from a file, so there is no device/);
});
