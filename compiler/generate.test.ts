import { describe, expect, it } from 'vitest';
import { parseElf } from '../emulator/firmware/elf.ts';
import { inlinedAt, signatureOf } from '../emulator/firmware/functions.ts';
import { CPUS } from '../emulator/machine.ts';
import { assemble } from '../emulator/testing/gcc.ts';
import { evaluator, lineOf } from '../lab/testing/evaluating.ts';
import { LEVELS } from './levels.ts';
import { compiler } from './testing/compiling.ts';
import { expectNativeResults } from './testing/differential.ts';
import { instructionsOf } from './testing/instructions.ts';
import { compileNatively } from './testing/native.ts';
import { runCalls } from './testing/running.ts';

const { job, attempt, build } = compiler();
const { check } = evaluator();

const textsOf = async (elf, name) => (await instructionsOf(elf, name)).map(({ text }) => text);
const countOf = (texts, pattern) => texts.filter((text) => pattern.test(text)).length;
const BRANCH = /^(b(eq|ne|hs|lo|hi|ls|ge|lt|gt|le|mi|pl)|cbn?z)\b/;

it.each(CPUS.flatMap((cpu) => LEVELS.map((level) => [cpu, level])).map((each, index) => [...each, index]))(
  'a random program gives the native Clang’s results on the %s at -O%s',
  (cpu, level, index) => expectNativeResults(job, [2001 + index], { cpu, level }),
);

describe('what leaks is what the source asks for', () => {
  const CHOICE = 'unsigned choose(unsigned bit, unsigned a, unsigned b) { return bit < 7 ? a : b; }';

  it.each([
    ['m0', 0, 1],
    ['m3', 1, 0],
    ['m4', 1, 0],
  ])('a choice on the %s has %i IT blocks and %i branches', async (cpu, blocks, branches) => {
    const texts = await textsOf(await build(CHOICE, { cpu }), 'choose');
    expect([countOf(texts, /^it/), countOf(texts, BRANCH)]).toEqual([blocks, branches]);
  });

  it('a mask that is made from one bit stays a mask on the M0, as with the native Clang', async () => {
    const masks = ['-(bits & 1)', '-(bits >> 5 & 1)', '(bits >> 31)', '-((unsigned)bits >> 31)'];
    const sources = {
      'main.c': masks.map((mask, at) => `int keep${at}(int bits, int x) { return x & ${mask}; }`).join('\n'),
    };
    const calls = masks.flatMap((_, at) => [0, 1, 32, -34, -1].map((bits) => `keep${at}(${bits}, -7)`));
    const target = { cpu: 'm0', level: '2' };
    const results = [];
    for (const elf of [await build(sources, target), compileNatively(sources, target)]) {
      for (const at of masks.keys()) expect(countOf(await textsOf(elf, `keep${at}`), BRANCH)).toBe(0);
      results.push((await runCalls(elf, 'm0', calls)).calls.map(({ low }) => low));
    }
    expect(results[0]).toEqual(results[1]);
  });

  it.each(CPUS)('each volatile access happens once, at its width, on the %s', async (cpu) => {
    const source = `void poke(volatile unsigned char *port) {
      (void)port[0];
      port[1] = port[0];
      port[1] = 3;
      port[2] = 3;
    }`;
    const texts = await textsOf(await build(source, { cpu }), 'poke');
    const accesses = texts.flatMap((text) => /^(ldr|str)\w*/.exec(text)?.[0] ?? []);
    expect(accesses).toEqual(['ldrb', 'ldrb', 'strb', 'strb', 'strb']);
  });

  it('the optimiser removes a second check, unless an empty asm hides its value', async () => {
    const source = `void open(void), alarm(void);
      void bare(int ok) { if (ok != 5) return; if (ok != 5) alarm(); else open(); }
      void hidden(int ok) { if (ok != 5) return; __asm__ volatile("" : "+r"(ok)); if (ok != 5) alarm(); else open(); }`;
    const elf = await build({ 'main.c': source, 'door.c': 'void open(void) {} void alarm(void) {}' });
    expect(await textsOf(elf, 'bare')).not.toContain('bl alarm');
    expect(await textsOf(elf, 'hidden')).toContain('bl alarm');
  });

  it('a loop over bytes keeps its values in registers', async () => {
    const source = `int differ(const unsigned char *a, const unsigned char *b, int count) {
      int sum = 0;
      for (int i = 0; i < count; i++) sum |= a[i] ^ b[i];
      return sum;
    }`;
    for (const cpu of CPUS)
      expect(countOf(await textsOf(await build(source, { cpu }), 'differ'), /\[(sp|r13)/)).toBe(0);
  });

  it.each(['0', '2'])(
    'the constant-time check finds a branch, but not once it is declassified, at -O%s',
    async (level) => {
      const source = (mark) => `#include <leaklab.h>
      volatile int count;
      void test(const unsigned char *key) {
        int is_zero = key[0] == 0;
        ${mark}
        if (is_zero) for (int i = 0; i < 3; i++) count++;
      }`;
      const linesFound = async (mark) => {
        const { findings } = await check(await build(source(mark), { level }), 'test(key:1)');
        return findings.map(({ line }) => line);
      };
      expect(await linesFound('')).toEqual([6]);
      expect(await linesFound('leaklab_declassify(&is_zero, sizeof is_zero);')).toEqual([]);
    },
  );
});

describe('the debug information', () => {
  const SOURCE = `#include "part/mirror.h"
    struct pair { int a, b; };
    volatile unsigned sink;
    unsigned long long work(unsigned char small, struct pair pair, const char *text) {
      sink = small;
      sink = mirror(sink);
      return pair.a / *text;
    }`;
  const HEADER = 'static inline unsigned mirror(unsigned x) {\n  return __builtin_bswap32(x);\n}';

  it('has each instruction’s line, the inlined calls and the signature', async () => {
    const elf = await build({ 'src/main.c': SOURCE, 'src/part/mirror.h': HEADER });
    const instructions = await instructionsOf(elf, 'work');
    const first = (pattern) => instructions.find(({ text }) => pattern.test(text));
    expect(first(/^sdiv/)).toMatchObject({ file: 'src/main.c', line: lineOf(SOURCE, 'return') });
    expect(first(/^rev/)).toMatchObject({ file: 'src/part/mirror.h', line: 2 });
    expect(inlinedAt(parseElf(elf), first(/^rev/).address)).toContain('mirror');
    expect(signatureOf(parseElf(elf), 'work')).toEqual({
      result: { kind: 'integer', size: 8 },
      parameters: [
        { kind: 'integer', size: 1 },
        { kind: 'structure', size: 8 },
        { kind: 'integer', size: 4 },
      ],
    });
  });
});

describe('assembly', () => {
  it('is encoded as the GNU assembler encodes it', async () => {
    const lines = [
      ...['eors r0, r1', 'eor r0, r1, r2', 'eor r0, r1, r2, lsl #3', 'ands r2, r2, r3', 'bic r0, r1, #255'],
      ...['adds r0, r1, #7', 'adds r3, #200', 'add r0, r1, #4000', 'subs r0, r1, r2', 'sbcs r1, r2'],
      ...[
        'rsbs r0, r1, #0',
        'mov r12, r1',
        'movs r0, #0',
        'mvns r0, r1',
        'lsrs r0, r1, #31',
        'ror r0, r1, r2',
      ],
      ...['muls r0, r1, r0', 'cmp r0, #5', 'tst r0, r1', 'nop'],
    ];
    const clobbers = '"r0", "r1", "r2", "r3", "r12", "cc"';
    const elf = await build(`void run(void) { __asm__ volatile("${lines.join('; ')}" ::: ${clobbers}); }`);
    const theirs = await instructionsOf(assemble(`${lines.join('\n')}\n.size main, . - main`), 'main');
    const ours = (await instructionsOf(elf, 'run')).slice(0, lines.length);
    const encodingOf = ({ text, size }) => ({ text, size });
    expect(ours.map(encodingOf)).toEqual(theirs.map(encodingOf));
  });

  it.each(CPUS)('takes operands and local labels on the %s', async (cpu) => {
    const source = `unsigned times(unsigned count, unsigned step) {
      unsigned sum = 0;
      __asm__("1: adds %0, %0, %2; subs %1, #1; bne 1b" : "+&l"(sum), "+&l"(count) : "l"(step) : "cc");
      return sum;
    }`;
    const { calls } = await runCalls(await build(source, { cpu }), cpu, ['times(6, 7)']);
    expect(calls[0]).toMatchObject({ stop: 'returned', low: 42 });
  });
});

it.each([
  ['floating point', 'float half(float x) { return x / 2; }'],
  ['floating point', 'int rounded(int x) { return x * 1.5; }'],
  ['variable arguments', 'int first(int count, ...) { return count; }'],
  ['arrays of variable length', 'int f(int n) { volatile char a[n]; a[0] = 1; return a[0]; }'],
  ['atomic operations', '_Atomic int count; void step(void) { count++; }'],
  ['vector types', 'typedef int v __attribute__((vector_size(16))); void f(v *a) { *a += *a; }'],
  [
    'labels as values',
    'int f(int i) { static void *volatile to[] = {&&a, &&b}; goto *to[i]; a: return 1; b: return 2; }',
  ],
  ['"ldm r0, {r1}" in assembly', 'void f(void) { __asm__ volatile("ldm r0, {r1}"); }'],
])('%s is refused at its line', async (what, line) => {
  const { elf, diagnostics } = await attempt(`int before;\n\n${line}\n`);
  expect(elf).toBeNull();
  expect(diagnostics).toMatchObject([
    { severity: 'error', file: 'main.c', line: 3, message: expect.stringContaining(`not support ${what}`) },
  ]);
});
