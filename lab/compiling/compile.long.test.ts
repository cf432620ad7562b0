import { expect, it } from 'vitest';
import { upTo } from '../../common/arrays.ts';
import { compiler } from '../../compiler/testing/compiling.ts';
import { runCalls } from '../../compiler/testing/running.ts';

const { attempt, build } = compiler();

/** Each macro is ten of the one before. */
const tenfold = (first, count) =>
  [`#define M0 ${first}`, ...upTo(count).map((n) => `#define M${n + 1} ${`M${n} `.repeat(10)}`), ''].join(
    '\n',
  );

it.each([
  ['a macro bomb of statements', `${tenfold('x += x >> 1;', 12)}int f(int x) { M12 return x; }`],
  ['a macro bomb that expands to nothing', `${tenfold('', 14)}M14`],
  ['a macro bomb of errors', `${tenfold('?', 12)}M12`],
  ['a macro bomb of warnings', `${tenfold('x == 1;', 12)}void f(int x) { M12 }`],
  ['a file that includes itself twice', '#include __FILE__\n#include __FILE__\n'],
  ['very deep nesting', `int f(int x) { return ${'- '.repeat(100_000)}x; }`],
  ['a huge array with every item set', 'int all[1 << 28] = {[0 ...(1 << 28) - 1] = 7};'],
  [
    'a loop unrolled a million times',
    'volatile int x; void f(void) {\n#pragma unroll 1000000\nfor (int i = 0; i < 1000000; i++) x = i; }',
  ],
  ['a function of 100,000 statements', `${tenfold('x = x + 1;', 5)}volatile int x; void f(void) { M5 }`],
  ['a number of a million bits', 'void f(unsigned _BitInt(1000000) *x) { *x *= *x; }'],
])('%s ends in an error, and the next source compiles', async (_, source) => {
  const { elf, diagnostics } = await attempt(source);
  expect(elf).toBeNull();
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error' }));
  expect(diagnostics.length).toBeLessThan(1000);
  const { calls } = await runCalls(await build('int f(void) { return 2; }'), 'm4', ['f()']);
  expect(calls[0].low).toBe(2);
});
