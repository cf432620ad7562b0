import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { workspace } from '../../../cli/testing/command.ts';
import { button, expectAccessible, keyShown, runToEnd, visiting } from '../../testing/app.ts';

const KEY = '8f1e2d3c4b5a69788796a5b4c3d2e1f0';
const visit = visiting();
const { cwd, json, numpy } = workspace();
const give = (page, ...names) =>
  page
    .locator('input[type=file]')
    .first()
    .setInputFiles(names.map((name) => join(cwd, name)));

let width;
beforeAll(() => {
  width = json(`capture aes/plain --key ${KEY} --traces 200 --out set.npz`).samples;
  numpy(`import h5py, scipy.io, zarr
arrays = {name: np.load('set.npz')[name] for name in ['traces', 'inputs', 'outputs']}
arrays['traces'].astype('>i2').tofile('scope.bin')
arrays['inputs'].tofile('plaintexts.bin')
np.save('old_plaintexts_2.npy', arrays['inputs'])
np.savez_compressed('packed.npz', **arrays)
scipy.io.savemat('set.mat', arrays, do_compression=True)
zarr.save_group('set.zarr', **arrays)
with h5py.File('lzf.h5', 'w') as h5:
  for name, array in arrays.items(): h5.create_dataset(name, data=array, compression='lzf')`);
});

it('asks how raw files are laid out, and about a file that it does not use', { tags: 'long' }, async () => {
  const page = await visit('#/own');
  await give(page, 'plaintexts.bin', 'old_plaintexts_2.npy', 'scope.bin');
  await page.getByLabel('Byte order').selectOption('be');
  await page.getByLabel('Samples in a trace').fill(String(width));
  await expectAccessible(page);
  await button(page, 'Read it so').click();
  await page.getByText('plaintexts.bin is of an unknown kind').waitFor();
  await button(page, 'Read it so').click();
  await button(page, 'Leave old_plaintexts_2.npy out').click();
  await runToEnd(page);
  expect(await keyShown(page, 1)).toBe(KEY);
});

it.each(['packed.npz', 'set.mat', 'set.zarr', 'lzf.h5'])('unpacks %s', { tags: 'long' }, async (name) => {
  const page = await visit('#/own');
  const input = page.getByLabel(name.endsWith('.zarr') ? 'Choose a folder' : 'Choose files');
  await input.setInputFiles(join(cwd, name));
  await runToEnd(page);
  expect(await keyShown(page, 1)).toBe(KEY);
});
