import { expect, it } from 'vitest';
import { compiler } from '../../compiler/testing/compiling.ts';
import { runCalls } from '../../compiler/testing/running.ts';
import { compile, MOST_SOURCE_BYTES, sourcesOfBuild } from './compile.ts';

const { pool, attempt, build } = compiler();

const resultOf = async (elf, call) => (await runCalls(elf, 'm4', [call])).calls[0].low;

async function expectRefusal(sources, diagnostic) {
  const { elf, diagnostics } = await attempt(sources);
  expect(elf).toBeNull();
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error', ...diagnostic }));
}

it('gives Clang’s errors with their places, also in a header', async () => {
  await expectRefusal('int f(void) {\n  return nothing;\n}', { file: 'main.c', line: 2, column: 10 });
  await expectRefusal(
    { 'a/main.c': '#include "../b/part.h"\n', 'b/part.h': '\n\nint x = ;' },
    { file: 'b/part.h', line: 3, message: 'expected expression' },
  );
});

it('makes code in spite of a warning', async () => {
  const { elf, diagnostics } = await attempt('int f(void) {\n  int idle;\n  return 7;\n}');
  expect(diagnostics).toMatchObject([{ severity: 'warning', line: 2, message: "unused variable 'idle'" }]);
  expect(await resultOf(elf, 'f()')).toBe(7);
});

it('names a function that no file defines, or that two do', async () => {
  await expectRefusal('int g(void);\nint f(void) {\n  return g();\n}', {
    file: 'main.c',
    line: 3,
    message: "'g' is used, but no file defines it",
  });
  await expectRefusal(
    { 'a.c': 'int f(void) { return 1; }', 'b.c': 'int f(void) { return 2; }' },
    { file: 'b.c', message: "'f' is defined in a.c too" },
  );
});

it('links files with each other and with the run-time library', async () => {
  const elf = await build({
    'a.c': `#include <string.h>
      extern const char word[];
      int f(int by) { char copy[8]; memcpy(copy, word, by); return memcmp(copy, "leak", by) + 0x500000000 / by; }`,
    'b.c': 'const char word[] = "leaky";',
  });
  expect(await resultOf(elf, 'f(3)')).toBe(Number(BigInt.asUintN(32, 0x500000000n / 3n)));
});

it('puts an edited file in the place of a build’s, and keeps the rest as built', async () => {
  const [path, text] = Object.entries(await sourcesOfBuild('pin')).find(([name]) =>
    name.endsWith('early-exit.c'),
  );
  const elf = await build({ [path]: text.replace('return 0;', 'return 1;') }, { onto: 'pin' });
  const opens = async (variant) => {
    const supplies = { key: new Uint8Array(8).fill(0x31), input: new Uint8Array(8).fill(0x32) };
    return (await runCalls(elf, 'm4', [`pin_check_${variant}(key:8, input:8, out:1)`], supplies)).outputs[0];
  };
  expect([await opens('early_exit'), await opens('constant_time')]).toEqual([1, 0]);
});

it('refuses a source past the limit, and an array that the chip cannot hold', async () => {
  await expectRefusal(' '.repeat(MOST_SOURCE_BYTES + 1), {
    message: expect.stringContaining('limit is 256 KiB'),
  });
  await expectRefusal('\nchar all[1 << 30] = {1};', {
    line: 2,
    message: expect.stringContaining('all is too large'),
  });
  await expectRefusal('char all[200000];', { message: expect.stringMatching(/needs \d+ bytes more RAM/) });
  await expectRefusal('int f(int i) { volatile char all[1 << 28]; return all[i]; }', {
    line: 1,
    message: expect.stringContaining('128 KiB of RAM'),
  });
});

it('stops when its job ends, and serves the next job', async () => {
  const job = pool.startJob();
  const compiling = compile(job, { 'main.c': 'int f(void) { return 1; }' }, { cpu: 'm4', level: '2' });
  job.end();
  await expect(compiling).rejects.toBe(job.signal.reason);
  expect(await resultOf(await build('int f(void) { return 2; }'), 'f()')).toBe(2);
});
