import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { workspace } from '../../cli/testing/command.ts';
import { build } from '../../emulator/firmware/testing/build.ts';
import { compile } from '../../emulator/testing/gcc.ts';
import { button, expectAccessible, keyShown, runToEnd, visiting } from '../testing/app.ts';

const KEY = '8f1e2d3c4b5a69788796a5b4c3d2e1f0';
const HOSTILE = '<img src=x onerror=alert(1)>';
const visit = visiting();
const { cwd, json, numpy, write } = workspace();
const give = (page, ...names) =>
  page
    .locator('input[type=file]')
    .first()
    .setInputFiles(names.map((name) => join(cwd, name)));

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  await download.saveAs(join(cwd, download.suggestedFilename()));
  return download.suggestedFilename();
}

beforeAll(() => {
  json(`capture aes/plain --key ${KEY} --jitter 40 --traces 300 --out late.npz`);
  numpy(`import h5py
f = np.load('late.npz')
with h5py.File('${HOSTILE}.h5', 'w') as h5: h5['${HOSTILE}'], h5['b'] = f['traces'], np.hstack([f['inputs'], f['outputs']])`);
  write('cut.npz', readFileSync(join(cwd, 'late.npz')).subarray(0, 999));
});

it(
  'asks what is what in an HDF5 file, aligns it, finds its key, saves it, and keeps it over a bad file',
  { tags: 'long' },
  async () => {
    const page = await visit('#/own');
    await give(page, `${HOSTILE}.h5`);
    await page.getByText('It is not clear which table holds the traces').waitFor();
    await page.getByRole('combobox', { name: 'Traces' }).selectOption(HOSTILE);
    await page.getByText('Without inputs, CPA').waitFor();
    await page.getByLabel('Inputs').selectOption('b[0:16]');
    await page.getByLabel('Outputs').selectOption('b[16:32]');
    await page.getByLabel('Add a step').selectOption('align');
    await page.getByRole('img', { name: 'After' }).waitFor();
    await runToEnd(page);
    expect(await keyShown(page, 1)).toBe(KEY);

    await give(page, 'cut.npz');
    await page.getByText('cut.npz is damaged or cut short').waitFor();
    expect([await keyShown(page, 1), await page.locator('main img').count()]).toEqual([KEY, 0]);
    expect(json('attack cpa', await saved(page, 'Save as .trs'))).toMatchObject({
      key: KEY,
      confirmed: true,
    });
    await expectAccessible(page);
  },
);

it('takes files that are dropped on it, in any order', { tags: 'long' }, async () => {
  numpy(
    "f = np.load('late.npz'); np.savetxt('one.csv', f['inputs'], '%d', ';'); np.save('two.npy', f['traces'])",
  );
  const page = await visit('#/own/traces', { viewport: { width: 390, height: 844 } });
  const files = ['one.csv', 'two.npy'].map((name) => [
    name,
    readFileSync(join(cwd, name)).toString('base64'),
  ]);
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of given)
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))], name));
    return transfer;
  }, files);
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await page.getByText(/300 traces of \d+ samples, stored as int16, each with 16 bytes of input/).waitFor();
  await expectAccessible(page);
});

it('shows the lines of the user’s C, and reports on them as the command does', { tags: 'long' }, async () => {
  write('fw.elf', compile(['-O1', '-g', 'lab/evaluation/constant-time/testing/planted.c']));
  write('planted.c', readFileSync('lab/evaluation/constant-time/testing/planted.c'));
  const page = await visit('#/own/firmware');
  await give(page, 'fw.elf', 'planted.c');
  await page.getByLabel('Function', { exact: true }).fill('planted');
  await page.getByLabel('Argument 1').selectOption('key:');
  for (const [number, kind] of [
    [2, 'input:'],
    [3, 'out:'],
  ]) {
    await button(page, 'Add an argument').click();
    await page.getByLabel(`Argument ${number}`).selectOption(kind);
  }
  await page.getByRole('option', { name: /a secret branch/ }).waitFor();

  await button(page, 'Make the report').click();
  await page
    .getByRole('cell', { name: /a secret look-up/ })
    .last()
    .waitFor();
  await expectAccessible(page);
  expect(await page.getByRole('textbox', { name: 'The same in your CI' }).inputValue()).toContain(
    "--call 'planted(key:16, input:16, out:16)'",
  );
  const { tvla, constantTime } = json(
    'report fw.elf --source planted.c --call',
    'planted(key:16, input:16, out:16)',
  );
  expect(JSON.parse(readFileSync(join(cwd, await saved(page, 'Save as JSON')), 'utf8'))).toMatchObject({
    tvla,
    constantTime,
  });

  await give(page, 'late.npz');
  await page.getByText('late.npz is a zip archive. Give an ELF file').waitFor();
  await page.getByRole('option', { name: /a secret branch/ }).waitFor();
});

it('runs each build on its own core, and shows what it returns', { tags: 'long' }, async () => {
  const source =
    'int size; __attribute__((constructor)) void set(void) { size = -7; } int get(void) { return size; }';
  for (const cpu of ['m0', 'm3']) write(`${cpu}.elf`, build(source, `-g -gz -mcpu=cortex-${cpu}`));
  const page = await visit('#/own/firmware');
  await give(page, 'm0.elf');
  await page.getByLabel('Function', { exact: true }).fill('get');
  await page.keyboard.press('Enter');
  await page.getByText('Cortex-M0 · weight model').waitFor();
  await page.getByText('Call 0 returns -7.').waitFor();
  await give(page, 'm3.elf');
  await page.getByText('Cortex-M3 · weight model').waitFor();

  await page.getByLabel('Core').selectOption('m4');
  await page.getByText('Cortex-M4 · weight model').waitFor();
  expect(await page.getByRole('textbox', { name: 'The same in your CI' }).inputValue()).toContain('--cpu m4');
});

it('breaks the sample with one click, and only while its traces are aligned', { tags: 'long' }, async () => {
  const page = await visit('#/own/traces');
  const verdict = () => page.locator('.verdict strong').textContent();
  await button(page, 'Try a sample').click();
  await page.locator('.transport[data-state=finished]').waitFor();
  expect(await verdict()).toBe('Broken.');
  await page.getByRole('button', { name: /^Remove: Align/ }).click();
  await runToEnd(page);
  expect(await verdict()).toBe('Not broken.');
});
