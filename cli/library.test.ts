import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { workspace } from './testing/command.ts';

const { openLab } = await import('../dist/node/library.js');
const { cwd } = workspace();
const lab = openLab({ workers: 1 });
afterAll(() => lab.close());
const traces = await lab.capture('aes/plain', { traces: 4, seed: 1 });

const mistake = (message) => ({ name: 'UserError', message: expect.stringContaining(message) });

it.each([
  [() => openLab({ workers: 0 }), '"workers" must be a whole number from 1 to 64'],
  [() => openLab({ threads: 2 }), 'have no "threads". Choose from workers'],
  [() => lab.capture('aes/plain', { trace: 10 }), 'have no "trace". Choose from traces, '],
  [() => lab.capture('aes/plain', { calls: 'f()' }), '"calls" must be an array of strings'],
  [() => lab.capture(), 'The device must be a string'],
  [() => lab.open('a.csv', {}, { decimals: 'comma' }), 'have no "decimals"'],
  [() => traces.prepare(['align']), 'must be a string'],
  [() => traces.tvla(3), 'The order must be a whole number from 1 to 2'],
])('names mistake %#', async (call, message) => {
  await expect((async () => call())()).rejects.toMatchObject(mistake(message));
});

it('saves no set over its own file, but another set there', async () => {
  const path = join(cwd, 'set.npz');
  await traces.save(path);
  const before = readFileSync(path);
  const cropped = await (await lab.open(path)).prepare('crop:0:10');
  await expect(cropped.save(path)).rejects.toMatchObject(mistake('one of the files to read'));
  expect(readFileSync(path)).toEqual(before);
  await (await traces.prepare('crop:0:10')).save(path);
  expect((await lab.open(path)).samples).toBe(10);
});

it('starts no workers again once it is closed', async () => {
  lab.close();
  await expect(traces.attack('cpa')).rejects.toMatchObject(mistake('has been closed'));
  await expect(traces.batches().next()).rejects.toMatchObject(mistake('has been closed'));
});

it('works in a script that is given to Node on its command line', () => {
  const script = `import { openLab } from '${new URL('../dist/node/library.js', import.meta.url)}';
    const lab = openLab({ workers: 1 });
    console.log(String((await lab.capture('aes/plain', { traces: 3 })).count));
    lab.close();`;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })).toBe(
    '3\n',
  );
});
