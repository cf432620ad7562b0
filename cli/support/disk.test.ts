// What the commands do to the files and the streams that they write.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { assemble } from '../../emulator/testing/gcc.ts';
import { COMMAND, expectMistake, workspace } from '../testing/command.ts';

const { cwd, leaklab, json, numpy, write } = workspace();
const drafts = () => readdirSync(cwd).filter((name) => name.startsWith('.leaklab-'));

beforeAll(() => {
  numpy(`
random = np.random.default_rng(1)
traces, inputs = random.normal(size=(40, 20)), random.integers(0, 256, (40, 16), 'u1')
np.save('traces', traces); np.save('inputs', inputs); np.savez('set', traces=traces, inputs=inputs)`);
  write('fw.elf', assemble('function f; bx lr'));
  write('main.c', 'void f(void) {}');
  symlinkSync('set.npz', join(cwd, 'link.npz'));
  linkSync(join(cwd, 'set.npz'), join(cwd, 'twin.npz'));
});

it.each([
  ['snr traces.npy inputs.npy', 'traces.npy'],
  ['tvla traces.npy inputs.npy', './inputs.npy'],
  ['run fw.elf --call f()', 'fw.elf'],
  ['report fw.elf --call f(key:4) --source .', 'main.c'],
  ['convert set.npz', 'link.npz'],
  ['convert link.npz', 'twin.npz'],
])('%s does not replace %s', (line, out) => {
  const before = readFileSync(join(cwd, out));
  expectMistake(leaklab(`${line} --workers 1 --out ${out}`), /one of the files to read/);
  expect(readFileSync(join(cwd, out))).toEqual(before);
  expect(drafts()).toEqual([]);
});

it('a file that is replaced keeps its mode', () => {
  write('private.npy', 'old');
  chmodSync(join(cwd, 'private.npy'), 0o600);
  json('run fw.elf --call f() --out private.npy');
  expect(readFileSync(join(cwd, 'private.npy'), 'latin1')).toContain('NUMPY');
  expect(statSync(join(cwd, 'private.npy')).mode & 0o777).toBe(0o600);
});

it('a terminal that is closed leaves no draft', async () => {
  const line = 'capture aes/plain --traces 1000000 --workers 1 --out big.npz';
  const child = spawn(process.execPath, [COMMAND, ...line.split(' ')], { cwd });
  await vi.waitUntil(() => drafts().length > 0, { timeout: 60_000 });
  child.kill('SIGHUP');
  expect(await once(child, 'exit')).toEqual([null, 'SIGHUP']);
  expect(drafts()).toEqual([]);
});

it.each([
  ['is full', 'exec "$@" >/dev/full', /Cannot write the output: no space left/],
  ['fills on the way', 'ulimit -f 1; exec "$@" >list.txt', /Cannot write the output/],
])('an output that %s is a mistake, and neither a pass nor a leak', (_, script, message) => {
  const args = ['-c', script, 'sh', process.execPath, COMMAND, 'list'];
  expectMistake(spawnSync('sh', args, { cwd, encoding: 'utf8' }), message);
});
