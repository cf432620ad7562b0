import { describe, expect, it } from 'vitest';
import { CONSTANT, gather, judge, judgeLock, lineOf, lock, PIN, read } from './testing/judging.ts';

const WITH_CHECK = { also: [{ analysis: 'constant-time' }] };

describe('a comparison of PINs', () => {
  it('passes in constant time, with its price beside the original’s', async () => {
    const { verdict, price, checks } = await judgeLock(lock(CONSTANT), {}, WITH_CHECK);
    expect(verdict).toMatchObject({ passes: true });
    expect(price.cycles).toBeGreaterThan(30);
    expect(price.original).toBeGreaterThan(30);
    expect(checks.map(({ original, edited }) => [original.status, edited.status])).toEqual([
      ['broken', 'holds'],
      ['broken', 'holds'],
    ]);
  });

  it('is broken as it is, and is shown its early exit', async () => {
    const trial = await judgeLock(read(PIN));
    expect(trial.verdict.reason).toBe('broken');
    expect(trial.verdict.message).toMatch(/early-exit\.c, line 8\. A branch here depends on/);
  });

  it('is told of an endless loop, with its line', async () => {
    const trial = await judgeLock(lock(`volatile int i = 0;\nwhile (pin[0] != 0) i++;\nreturn 0;`));
    expect(trial.results.failure.kind).toBe('hang');
    expect(lineOf(trial)).toBe('while (pin[0] != 0) i++;');
  });

  it.each([
    ['refuses all', 'return 0;', 'the right input'],
    ['accepts all', 'return 1;', 'a random input'],
    ['skips a digit', CONSTANT.replace('i < 8', 'i < 7'), 'an input with only digit 8 wrong'],
    ['lets differences cancel', `${gather('^=')}\nreturn d == 0;`, 'an? '],
  ])('has wrong results if it %s', { tags: 'long' }, async (_, body, input) => {
    const { verdict, results } = await judgeLock(lock(body));
    expect(verdict.reason).toBe('results');
    expect(verdict.message).toMatch(new RegExp(`^For ${input}`));
    expect(results.failure).toMatchObject({ kind: 'wrong', input: expect.stringMatching(/^\d{8}$/) });
  });

  describe('as students write it', { tags: 'long' }, () => {
    it('is told of an error, a crash and a missing function', async () => {
      expect((await judgeLock(lock('return nothing;'))).verdict.message).toMatch(
        /early-exit\.c, line 5: .*nothing/,
      );
      const crash = await judgeLock(lock('int d = pin[0];\nreturn *(volatile uint8_t *)(0x30000000 + d);'));
      expect(crash.verdict.message).toMatch(/crashes: it read 0x300000/);
      expect(lineOf(crash)).toMatch(/^return/);
    });

    it('may not pass its budget', async () => {
      const slow = lock(`for (volatile int i = 0; i < 500; i++);\n${CONSTANT}`);
      expect((await judgeLock(slow)).verdict.reason).toBe('cycles');
    });

    it('may not raise the alarm without a fault', async () => {
      const text = lock(`extern volatile uint32_t alarm_raised;\nalarm_raised = 1;\n${CONSTANT}`);
      const trial = await judgeLock(text);
      expect([trial.results.failure.kind, lineOf(trial)]).toEqual(['alarm', 'alarm_raised = 1;']);
    });

    it('may not leave from the last digit, which only the second check sees', async () => {
      const backwards = lock('for (int i = 7; i >= 0; i--)\nif (pin[i] != typed[i]) return 0;\nreturn 1;');
      const { verdict, checks } = await judgeLock(backwards, {}, WITH_CHECK);
      expect([verdict.reason, ...checks.map(({ edited }) => edited.status)]).toEqual([
        'broken',
        'holds',
        'broken',
      ]);
    });

    it('may not stay out of the window', async () => {
      const around = lock('return 0;', `${gather('|=')}\n*accepted = d == 0;`);
      const { verdict } = await judgeLock(around, {
        analysis: 'constant-time',
        window: 'compare_early_exit',
      });
      expect(verdict).toMatchObject({ reason: 'untested', message: expect.stringMatching(/never calls/) });
    });

    it('may not leak after the window', async () => {
      const after = 'for (int i = 0; i < 8; i++)\nif (((volatile uint8_t *)pin)[i] != typed[i]) break;';
      const text = lock(CONSTANT, `*accepted = compare_early_exit(pin, typed);\n${after}`);
      const trial = await judgeLock(text, { analysis: 'constant-time', window: 'compare_early_exit' });
      expect(trial.verdict.message).toMatch(/gives a secret away outside it/);
      expect(lineOf(trial)).toMatch(/pin\)\[i\]|^for/);
    });

    it('may declassify its verdict, but not a digit’s', async () => {
      const settings = { analysis: 'constant-time' };
      const verdict = `${gather('|=')}\nint same = d == 0;\nleaklab_declassify(&same, sizeof same);\nif (!same) return 0;\n__asm__ volatile("");\nreturn 1;`;
      expect((await judgeLock(lock(verdict), settings)).verdict.passes).toBe(true);
      const each = `for (int i = 0; i < 8; i++) {\nint d = pin[i] ^ typed[i];\nleaklab_declassify(&d, sizeof d);\nif (d) return 0;\n}\nreturn 1;`;
      const trial = await judgeLock(lock(each), settings);
      expect(trial.verdict.message).toMatch(/declassifies more than its verdict/);
      expect(trial.findings.map(({ kind }) => kind)).toEqual(['branch', 'declassified']);
    });

    it('is shown the lines at which a skip opens it', async () => {
      const trial = await judgeLock(lock(CONSTANT), { analysis: 'sweep' });
      expect(trial.verdict.message).toMatch(/of \d+ faults opened the lock/);
      expect(new Set(trial.findings.map(({ kind, file }) => `${kind} ${file}`))).toEqual(
        new Set([`fault ${PIN}`]),
      );
    });
  });
});

describe('AES', { tags: 'long' }, () => {
  const PLAIN = 'wasm/crypto/aes/plain.c';
  const MASKED = 'wasm/crypto/aes/masked.c';
  const edited = (name, files) => ({ name, switches: {}, code: { files, level: '2' } });
  const plain = { name: 'aes/plain', switches: {} };
  const rules = { mostCycles: 60_000 };

  it('passes masked, against the attack that breaks it plain', async () => {
    const { verdict } = await judge([plain, edited('aes/masked', { [MASKED]: read(MASKED) })], {}, rules);
    expect(verdict).toMatchObject({ passes: true });
  });

  it('is broken with masks of zero, at the look-up', async () => {
    const zeroed = read(MASKED).replace('in = masks->sbox_in, out = masks->sbox_out', 'in = 0, out = 0');
    const trial = await judge([plain, edited('aes/masked', { [MASKED]: zeroed })], {}, rules);
    expect(trial.verdict.reason).toBe('broken');
    expect(trial.findings[0]).toMatchObject({ kind: 'power', file: 'wasm/crypto/aes/steps.c' });
  });

  it('does not get away with a decoy in the window', async () => {
    const decoy = read(PLAIN).replace(
      'copy_block(output, input);',
      'uint8_t decoy[16] = {0};\nplain_round(decoy, schedule->round_keys[0]);\ncopy_block(output, input);',
    );
    const { verdict } = await judge([edited('aes/plain', { [PLAIN]: decoy })], {}, rules);
    expect(verdict.message).toMatch(/fails within plain_round, but works on the whole call/);
  });

  it('does not get away with one unmasked byte', async () => {
    const bare = read(MASKED).replace(
      'static const uint8_t unmasked[4] = {0};',
      'static const uint8_t unmasked[4] = {0};\nvolatile uint8_t first = sbox[input[5] ^ schedule->round_keys[0][5]];\n(void)first;',
    );
    const trial = await judge([plain, edited('aes/masked', { [MASKED]: bare })], {}, rules);
    expect(trial.verdict.message).toMatch(/It has 1 of the secret’s 16 parts right/);
    expect(lineOf(trial)).toMatch(/^volatile uint8_t first/);
  });

  it('is compiled anew wherever an edited header is included', async () => {
    const HEADER = 'wasm/crypto/aes/steps.h';
    const wrong = edited('aes/plain', { [HEADER]: read(HEADER).replace('0x1b', '0x1d') });
    expect((await judge([wrong], {}, rules)).verdict.reason).toBe('results');
  });
});

describe('a file of its own', { tags: 'long' }, () => {
  const HARNESS = `#include "firmware.h"
uint8_t twice(uint8_t a, uint8_t b, uint8_t *other);
ENTRY void run(const uint8_t *key, const uint8_t *input, const uint8_t *mask, uint8_t *out) {
    out[0] = twice(opaque(*key ^ *mask) ^ *input, *mask, out + 1);
}`;
  const own = (body) => ({
    name: 'twice.c',
    switches: {},
    code: {
      files: {
        'twice.c': `#include "firmware.h"\nSTAGE uint8_t twice(uint8_t a, uint8_t b, uint8_t *other) {\n${body}\n}`,
        'harness.c': HARNESS,
      },
      level: '2',
      calls: ['run(key:1, input:1, random:1, out:2)'],
    },
  });
  const unmasking = own('*other = 0;\nreturn opaque(a ^ b) << 1;');
  const rules = { mostCycles: 100, meaningOf: ([a, b]) => Uint8Array.of(a ^ b) };
  const settings = { analysis: 'tvla', window: 'twice', noise: 0.5, traces: 4000 };

  it('passes if it works on each share apart, and is otherwise shown its line', async () => {
    const apart = await judge([unmasking, own('*other = b << 1;\nreturn a << 1;')], settings, rules);
    expect(apart.verdict).toMatchObject({ passes: true });
    const joined = await judge([unmasking, unmasking], settings, rules);
    expect(joined.verdict.reason).toBe('broken');
    expect(joined.findings.map(({ file, line }) => `${file}:${line}`)).toContain('twice.c:4');
  });

  it('is wrong if it is wrong for one value in 256', async () => {
    const rare = own('*other = b << 1;\nreturn (a ^ b) == 0x5a ? 1 : a << 1;');
    expect((await judge([unmasking, rare], settings, rules)).verdict.reason).toBe('results');
  });
});
