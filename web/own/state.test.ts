import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { workspace } from '../../cli/testing/command.ts';
import { build } from '../../emulator/firmware/testing/build.ts';
import { button, expectAccessible, runToEnd, visiting } from '../testing/app.ts';

const visit = visiting();
const { cwd, json, numpy, write } = workspace();
const give = (page, ...names) =>
  page
    .locator('input[type=file]')
    .first()
    .setInputFiles(names.map((name) => join(cwd, name)));
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

beforeAll(() => {
  for (const seed of [1, 2]) json(`capture aes/plain --seed ${seed} --traces 150 --out ${seed}.npz`);
  numpy("f = np.load('1.npz'); np.save('traces.npy', f['traces']); np.save('inputs.npy', f['inputs'][:99])");
  write('one', build('int get(void) { return 1; }', '-g'));
  write('two.elf', build('int get(void) { return 2; }', '-g'));
  write('main.c', 'int get(void) { return 1; }');
});

it(
  'a result and its steps belong to their traces: they outlast a visit elsewhere, and go with the files',
  { tags: 'long' },
  async () => {
    const page = await visit('#/own/traces');
    const steps = page.getByRole('group', { name: /^Step \d/ });
    await give(page, '1.npz');
    await page.getByLabel('Add a step').selectOption('align');
    await runToEnd(page);
    await follow(page, 'Your firmware');
    await follow(page, 'Your traces');
    expect(await page.locator('.transport').getAttribute('data-state')).toBe('finished');

    await give(page, 'traces.npy', 'inputs.npy');
    await page.getByRole('alert').waitFor();
    expect(await page.locator('.verdict, #saving').count()).toBe(0);
    await give(page, '2.npz');
    await page.getByRole('heading', { name: '2.npz' }).waitFor();
    expect(await steps.count()).toBe(0);

    await page.reload();
    await give(page, '1.npz');
    await steps.waitFor();
  },
);

it('what is what stays as it was chosen when a file is added, and comes back with its traces', async () => {
  numpy(`f = np.load('1.npz')
np.savez('unnamed.npz', a=f['traces'], b=f['inputs']); np.save('ciphertexts.npy', f['outputs'])`);
  const page = await visit('#/own/traces');
  await give(page, 'unnamed.npz');
  await page.getByRole('combobox', { name: 'Traces' }).selectOption('a');
  await page.getByText('Without inputs, CPA').waitFor();
  await page.getByLabel('Inputs').selectOption('b');
  await page.getByText('each with 16 bytes of input.').waitFor();
  await page.getByLabel('Add a file').setInputFiles(join(cwd, 'ciphertexts.npy'));
  await page.getByText('each with 16 bytes of input and 16 bytes of output').waitFor();

  await page.reload();
  await give(page, 'unnamed.npz');
  await page.getByText('each with 16 bytes of input.').waitFor();
});

it('names a hidden folder that it leaves out of a drop, and reads one that is dropped by itself', async () => {
  numpy(
    "import os, shutil; os.makedirs('sets/.old'); shutil.copy('1.npz', 'sets'); shutil.copy('2.npz', 'sets/.old')",
  );
  const page = await visit('#/own/traces');
  await page.locator('.welcome').waitFor();
  const session = await page.context().newCDPSession(page);
  async function drop(folder) {
    const data = { items: [], files: [join(cwd, folder)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
  const notice = page.getByText('Hidden folders were not searched: sets/.old.');
  await drop('sets');
  await page.getByRole('heading', { name: 'sets', exact: true }).waitFor();
  expect(await notice.count()).toBe(1);
  await drop('sets/.old');
  await page.getByRole('heading', { name: '.old', exact: true }).waitFor();
  expect(await notice.count()).toBe(0);
});

it('takes an ELF file with no ending from anywhere on the page, asks which of two, and keeps sources with their build', async () => {
  const page = await visit('#/own/firmware');
  await page.locator('.welcome').waitFor();
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    ['one', 'main.c'].map((name) => [name, [...readFileSync(join(cwd, name))]]),
  );
  await page.locator('footer.colophon').dispatchEvent('drop', { dataTransfer });
  await page.getByText(/^one: ELF.* 1 source file/).waitFor();

  await give(page, 'one', 'two.elf');
  await page.getByLabel('Which is it?').selectOption({ label: 'two.elf' });
  await page.getByText(/^two.elf: ELF.* no source files/).waitFor();
  await button(page, 'Undo the deletion').click();
  await page.getByText('Source files', { exact: true }).click();
  await button(page, 'Remove: main.c').click();
  await page.getByText(/^two.elf: ELF.* no source files/).waitFor();
});

it(
  'a report outlasts a visit elsewhere, follows Traces, fits a phone, and goes with its sources',
  { tags: 'long' },
  async () => {
    const page = await visit('#/own/firmware', { viewport: { width: 390, height: 844 } });
    const command = page.getByRole('textbox', { name: 'The same in your CI' });
    await button(page, 'Try the example').click();
    await page.getByLabel('Attack or test').selectOption('tvla');
    await type(page, 'Traces', '600');
    await button(page, 'Make the report').click();
    await follow(page, 'Your traces');
    await follow(page, 'Your firmware');
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as JSON').click()]);
    expect(JSON.parse(readFileSync(await file.path(), 'utf8')).experiment.traces).toBe(600);
    expect(await command.inputValue()).toContain('--traces 600');
    await expectAccessible(page);
    const hidden = await page
      .locator('.listing')
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(new Set(hidden)).toEqual(new Set([0]));

    await give(page, 'main.c');
    await button(page, 'Save as JSON').waitFor({ state: 'detached' });
    await type(page, 'Noise (leaked bits)', '-1');
    expect([await page.getByRole('alert').textContent(), await command.count()]).toEqual([
      expect.stringContaining('noise'),
      0,
    ]);
  },
);
