// Data.test.ts tries backups in a browser. Runs of this size are quicker to hold in a list than in its storage.
import { expect, it, vi } from 'vitest';
import { makeBackup, restoreBackup } from './backup.ts';
import { listRuns } from './runs.ts';

vi.mock('./store.ts', () => ({
  Store: class {
    list = async () => [];
  },
}));
vi.mock('./lasting.ts', () => ({}));
vi.mock('./runs.ts', async (original) => ({ ...(await original()), listRuns: vi.fn() }));

const MEBIBYTE = 2 ** 20;
const runOf = (title, size) => ({ id: title, title, savedAt: 1, text: 'x'.repeat(size) });

it('leaves out the largest runs, by name, so that it can be read again', { tags: 'long' }, async () => {
  const sizes = { first: 63, largest: 64, second: 63, small: 5, third: 63, fourth: 61 };
  listRuns.mockResolvedValue(Object.entries(sizes).map(([title, size]) => runOf(title, size * MEBIBYTE)));
  const reports = [];
  const { file: backup } = await makeBackup((message) => reports.push(message));
  expect(reports).toEqual([expect.stringContaining('“largest” does not fit the limit of 256 MiB')]);
  expect(Math.floor(backup.size / MEBIBYTE)).toBe(255);
});

it('refuses a file past the limit without reading it', async () => {
  const file = { name: 'big.json', size: 256 * MEBIBYTE + 1 };
  await expect(restoreBackup(file, vi.fn())).rejects.toThrow('big.json is larger than the limit of 256 MiB.');
});
