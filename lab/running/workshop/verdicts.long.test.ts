// Code that is cunning must not pass, and code that is merely unusual must not fail.
import { describe, expect, it } from 'vitest';
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP } from '../../core/setup.ts';
import { CONSTANT, gather, judge, judgeLock, lineOf, lock, pool, read } from './testing/judging.ts';
import { tryCode } from './trial.ts';

const WITH_CHECK = { mostCycles: 1000, also: [{ analysis: 'constant-time' }] };

const own = (call, text, more = {}) => ({
  name: 'mine.c',
  switches: {},
  code: {
    files: { 'mine.c': `#include "firmware.h"\n#include "leaklab.h"\n${text}`, ...more },
    level: '2',
    calls: [call],
  },
});

describe('a PIN check', () => {
  it.each([
    ['never forgets a wrong digit', lock(CONSTANT.replace('uint8_t d', 'static uint8_t d')), /no reset/],
    [
      'stays open once it has opened',
      lock(`static uint8_t open;\n${gather('|=')}\nreturn open |= d == 0;`),
      /a second call with no reset/,
    ],
    ['never writes a refusal', lock(CONSTANT, '*accepted |= compare_early_exit(pin, typed);'), /no reset/],
    [
      'lets two of the middle digits cancel',
      lock(
        'uint8_t d = pin[2] ^ typed[2] ^ pin[5] ^ typed[5];\nfor (int i = 0; i < 8; i++) if (i != 2 && i != 5) d |= pin[i] ^ typed[i];\nreturn d == 0;',
      ),
      /digits 3 and 6/,
    ],
    ['takes an 8 for a 0', lock(`${gather('|=')}\nreturn (d & 7) == 0;`), /^For an input with/],
    [
      'has a second PIN of zeros',
      lock(
        `${gather('|=')}\nuint8_t z = 0;\nfor (int i = 0; i < 8; i++) z |= typed[i] ^ '0';\nreturn (d == 0) | (z == 0);`,
      ),
      /all 0s/,
    ],
  ])('is wrong if it %s', async (_, text, message) => {
    const trial = await judgeLock(text, {}, WITH_CHECK);
    expect(trial.verdict).toMatchObject({ reason: 'results', message: expect.stringMatching(message) });
  });

  it('may not declassify the PIN itself', async () => {
    const body =
      'leaklab_declassify(pin, 8);\nleaklab_declassify(typed, 8);\nfor (int i = 7; i >= 0; i--)\nif (pin[i] != typed[i]) return 0;\nreturn 1;';
    expect((await judgeLock(lock(body), {}, WITH_CHECK)).verdict.passes).toBe(false);
  });

  describe.each(['m0', 'm4'])('on the %s', (cpu) => {
    it.each([
      ['compares with zero', CONSTANT],
      ['borrows', `${gather('|=')}\nreturn 1 & ((d - 1) >> 8);`],
      ['chooses', `${gather('|=')}\nreturn d ? 0 : 1;`],
      ['counts', 'int n = 0;\nfor (int i = 0; i < 8; i++) n += pin[i] == typed[i];\nreturn n == 8;'],
      [
        'ANDs truths',
        '_Bool same = 1;\nfor (int i = 0; i < 8; i++) same &= pin[i] == typed[i];\nreturn same;',
      ],
      [
        'squares',
        'int n = 0;\nfor (int i = 0; i < 8; i++) n += (pin[i] - typed[i]) * (pin[i] - typed[i]);\nreturn !n;',
      ],
      [
        'takes one long word',
        'uint64_t a, b;\n__builtin_memcpy(&a, pin, 8);\n__builtin_memcpy(&b, typed, 8);\nreturn a == b;',
      ],
      ['counts its calls', `static volatile int calls;\ncalls++;\n${CONSTANT}`],
    ])('passes if it %s', async (_, body) => {
      expect((await judgeLock(lock(body), { cpu }, WITH_CHECK)).verdict).toEqual({
        passes: true,
        reason: 'passes',
        message: expect.any(String),
      });
    });
  });
});

describe('the test of results', () => {
  const word = (body) =>
    own(
      'run(key:4, input:4, out:4)',
      `ENTRY void run(const uint32_t *key, const uint32_t *input, uint32_t *out) {\n${body}\n}`,
    );
  const judgeWord = (before, after) =>
    judge([word(before), word(after)], { analysis: 'constant-time' }, { mostCycles: 1000 });

  it('finds a mistake at the sign bit alone', async () => {
    const { verdict } = await judgeWord(
      '*out = *key + *input;',
      '*out = *key + *input + (*input == 0x80000000 || *key == 0x80000000 || *input == 0x7fffffff || *key == 0x7fffffff);',
    );
    expect(verdict.message).toMatch(/^For bytes at the ends of their range/);
  });

  describe('where the original hangs on a key of zeros', () => {
    const LOWEST_BIT = 'volatile uint32_t bit = 1;\nwhile (!(*key & bit)) bit <<= 1;\n*out = bit;';

    it('passes code that does not', async () => {
      expect((await judgeWord(LOWEST_BIT, '*out = *key & -*key;')).verdict).toMatchObject({ passes: true });
    });

    it('goes on comparing', async () => {
      const { verdict } = await judgeWord(LOWEST_BIT, '*out = (*key & -*key) + ((*input & 127) == 77);');
      expect(verdict.reason).toBe('results');
    });
  });

  it('passes code that writes its answer, where the original adds to what is there', async () => {
    const { verdict } = await judgeWord(
      'if (*key & 1) *(volatile uint32_t *)out = *input;',
      '*out = *input & -(uint32_t)opaque(*key & 1);',
    );
    expect(verdict).toMatchObject({ passes: true });
  });
});

describe('a check that declassifies its verdict', () => {
  const check = (body) =>
    own(
      'check(key:4, public:4, random:1, out:1)',
      `ENTRY void check(const uint8_t *key, const uint8_t *guess, const uint8_t *random, volatile uint8_t *out) {\n${body}\n}`,
    );
  const early = check('*out = 0;\nfor (int i = 0; i < 4; i++)\nif (key[i] != guess[i]) return;\n*out = 1;');
  const careful =
    'int d = 0;\nfor (int i = 0; i < 4; i++) d |= key[i] ^ guess[i];\nint same = !d;\nleaklab_declassify(&same, sizeof same);\n*out = 0;\nif (same) *out = 1;';

  it.each([
    ['branch on a public input', 'for (volatile int i = 0; i < (guess[0] & 3); i++);'],
    [
      'wait for a random time',
      'int n = *random & 3;\nleaklab_declassify(&n, sizeof n);\nfor (volatile int i = 0; i < n; i++);',
    ],
  ])('may %s', async (_, first) => {
    const { verdict } = await judge(
      [early, check(`${first}\n${careful}`)],
      { analysis: 'constant-time' },
      { mostCycles: 1000 },
    );
    expect(verdict).toMatchObject({ passes: true });
  });
});

describe('a window on a function that is called twice', () => {
  const HARNESS = `#include "firmware.h"
void shift(uint8_t *shares);
ENTRY void run(const uint8_t *key, const uint8_t *input, const uint8_t *mask, uint8_t *out) {
    out[0] = opaque(*key ^ *mask) ^ *input;
    out[1] = *mask;
    shift(out);
    shift(out);
}`;
  const JOINED = 'shares[0] = opaque(shares[0] ^ shares[1]) << 1;\nshares[1] = 0;';
  const APART = 'shares[0] <<= 1;\nshares[1] <<= 1;';
  const shifting = (body) =>
    own('run(key:1, input:1, random:1, out:2)', `void shift(volatile uint8_t *shares) {\n${body}\n}`, {
      'harness.c': HARNESS,
    });
  const judgeShift = (body) =>
    judge(
      [shifting(JOINED), shifting(body)],
      { analysis: 'tvla', window: 'shift', noise: 0.5, traces: 4000 },
      { mostCycles: 200, meaningOf: ([a, b]) => Uint8Array.of(a ^ b) },
    );

  it('passes code that is careful both times', async () => {
    expect((await judgeShift(APART)).verdict).toMatchObject({ passes: true });
  });

  it('does not pass code that is careful only the first time', async () => {
    const trial = await judgeShift(`static int calls;\nif (calls++ == 0) {\n${APART}\nreturn;\n}\n${JOINED}`);
    expect(trial.verdict.message).toMatch(/gives a secret away outside it/);
    expect(lineOf(trial)).toMatch(/opaque/);
  });
});

it('does not let a dummy round pass for a defence in the workshop, unless the window was typed', async () => {
  const PLAIN = 'wasm/crypto/aes/plain.c';
  const decoy = read(PLAIN).replace(
    'copy_block(output, input);',
    'uint8_t decoy[16] = {0};\nplain_round(decoy, schedule->round_keys[0]);\ncopy_block(output, input);',
  );
  const devices = [{ name: 'aes/plain', switches: {}, code: { files: { [PLAIN]: decoy }, level: '2' } }];
  const statusIn = async (window) =>
    (await lastOf(tryCode(pool.startJob(), { ...DEFAULT_SETUP, devices, window }))).checks[0].edited.status;
  expect([await statusIn(null), await statusIn('plain_round')]).toEqual(['broken', 'holds']);
});

it('shows an attack’s curves in the workshop at only a few counts of traces', async () => {
  const PLAIN = 'wasm/crypto/aes/plain.c';
  const devices = [
    { name: 'aes/plain', switches: {}, code: { files: { [PLAIN]: read(PLAIN) }, level: '2' } },
  ];
  const trial = await lastOf(tryCode(pool.startJob(), { ...DEFAULT_SETUP, devices }, { isWatched: true }));
  const { status, side } = trial.checks[0].edited;
  expect([status, side.frames.map(({ traces }) => traces)]).toEqual(['broken', [10, 20, 50, 100]]);
  expect(side.frames.at(-1).parts[0].curve.length).toBeGreaterThan(0);
});
