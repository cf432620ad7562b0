import { describe, expect, it } from 'vitest';
import { COMPILERS, runAmong } from '../../../emulator/firmware/testing/build.ts';
import { buildWithMarks, evaluator, lineOf } from '../../testing/evaluating.ts';

const { check } = evaluator();

const SOURCE = `
  volatile int sink, table[4];
  __attribute__((noinline)) void note(void) { sink++; }
  __attribute__((noinline)) static unsigned differ(const unsigned *a, const unsigned *b) { return a[0] ^ b[0]; }

  void number(const unsigned *key, const unsigned *input) {
    unsigned verdict = differ(key, input);
    leaklab_declassify(&verdict, sizeof verdict);
    if (verdict) note();
    if (key[1] == 7) note(); /* another word */
  }

  void bytes(volatile unsigned char *key, unsigned length) {
    leaklab_declassify(key + 1, length);
    if (key[0] == 7) note(); /* before */
    if (key[1] == 7) note();
    if (key[2] == 7) note();
    if (key[3] == 7) note(); /* after */
  }

  void late(volatile unsigned *key) {
    sink = table[*key & 3]; /* too early */
    leaklab_declassify(key, 4);
    if (*key == 8) note();
  }

  void sometimes(volatile unsigned *key, int is_public) {
    sink = key[1];
    if (is_public) leaklab_declassify(key, 4);
    if (*key == 7) note(); /* either way */
  }`;

const linesOf = ({ findings }) => [...new Set(findings.map(({ line }) => line))].sort((a, b) => a - b);

function testMarks(compiler, level, cpu) {
  const flags = `${level} -mcpu=cortex-${cpu}`;
  const file = buildWithMarks(SOURCE, flags, { compiler });
  const linesFound = async (call, built = file) => linesOf(await check(built, call, { cpu }));

  it('a call makes just its bytes public, from then on, and is listed', async () => {
    const result = await check(file, 'number(key:8, input:4)', { cpu });
    expect(linesOf(result)).toEqual([lineOf(SOURCE, 'another word')]);
    expect(result.declassified).toMatchObject([{ function: 'number' }]);
    expect(await linesFound('bytes(key:4, 2)')).toEqual([lineOf(SOURCE, 'before'), lineOf(SOURCE, 'after')]);
    expect(await linesFound('late(key:4)')).toEqual([lineOf(SOURCE, 'too early')]);
  });

  it('a call that is not made does not count', async () => {
    expect(await linesFound('sometimes(key:8, 0)')).toEqual([lineOf(SOURCE, 'either way')]);
    const exact = buildWithMarks(SOURCE, `${flags} -DLEAKLAB_EXACT_MARKS`, { compiler });
    expect(await linesFound('sometimes(key:8, 0)', exact)).toEqual([lineOf(SOURCE, 'either way')]);
    expect(await linesFound('sometimes(key:8, 1)', exact)).toEqual([]);
  });
}

describe.each(COMPILERS)('built by %s at -O2', (compiler) => testMarks(compiler, '-O2', 'm4'));
describe.each(COMPILERS)('built by %s at -Os', { tags: 'long' }, (compiler) =>
  testMarks(compiler, '-Os', 'm0'),
);
describe.each(COMPILERS)('built by %s at -O0', { tags: 'long' }, (compiler) =>
  testMarks(compiler, '-O0', 'm3'),
);

it('a key that is made public before it is read is no pass', async () => {
  const file = buildWithMarks('int main(unsigned *key) { leaklab_declassify(key, 4); return *key; }');
  await expect(check(file, 'main(key:4)')).rejects.toThrow(/never read the key.*leaklab_declassify/);
});

it.each(COMPILERS)('%s makes the same code with a call as without', (compiler) => {
  const source = `
    int compare(const void *a, const void *b) __attribute__((weak));
    int open(const char *key, const char *input, char *out) {
      int verdict = compare(key, input);
      leaklab_declassify(&verdict, sizeof verdict);
      if (verdict) return compare(out, input) + 1;
      return 0;
    }`;
  const [marked, plain] = [source, source.replace(/leaklab_declassify.*/g, '')].map((text) => {
    const elf = buildWithMarks(text, '', { compiler });
    const listing = runAmong({ elf }, ['arm-none-eabi-objdump', '-d', '--no-show-raw-insn', 'elf']);
    return [...listing.matchAll(/^ *\w+:\t(\w+)/gm)].map(([, mnemonic]) => mnemonic).sort();
  });
  expect(plain.length).toBeGreaterThan(8);
  expect(marked).toEqual(plain);
});

it('a call in a function that the linker drops marks nothing', async () => {
  const source = `
    volatile int sink;
    void dropped(volatile unsigned *key) { leaklab_declassify(key, 4); sink = 1; }
    void kept(volatile unsigned *key) { if (*key == 7) sink = 2; }`;
  const file = buildWithMarks(source, '-ffunction-sections -Wl,--gc-sections,-u,kept', { address: '0' });
  expect(await check(file, 'kept(key:4)')).toMatchObject({ constantTime: false, declassified: [] });
});
