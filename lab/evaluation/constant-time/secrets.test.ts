// What counts as a secret, what a pass rests on, and what the user may allow.
import { describe, expect, it } from 'vitest';
import { buildWithMarks, evaluator, lineOf } from '../../testing/evaluating.ts';
import { describeWay } from './wording.ts';

const { check } = evaluator();

const SOURCE = `
  #define APART __attribute__((noipa))
  volatile unsigned sink, kept;
  const volatile unsigned char table[256] = {1};
  APART void note(void) { sink++; }
  APART int fill(unsigned *to, unsigned length) { return *to + length; }
  APART unsigned draw(void) { return sink; }

  APART static unsigned tag_of(const unsigned *key) {
    return key[0] * 0x9e3779b1; /* the tag is made */
  }
  void verify(const unsigned *key, const unsigned *given) {
    kept = tag_of(key); /* the tag is stored */
    if (kept == *given) note(); /* the tag is compared */
  }
  void first(const unsigned *word, const unsigned *key) {
    sink = *key;
    if (*word == 0x12345678) note();
  }
  void drawn(const unsigned *key) { if (draw() == *key) note(); }
  void port(const unsigned *key) { sink = *key; if (*(volatile unsigned *)0x50060808 == 7) note(); }

  int sign(const unsigned *key) {
    unsigned nonce;
    if (!fill(&nonce, 4)) return 0;
    return table[(*key ^ nonce) & 255]; /* the look-up */
  }
  void modes(const unsigned *key, const unsigned *mode) {
    sink = *key;
    if (*mode == 0x12345678)
      sink = table[*key & 255]; /* a rare mode */
  }
  void lengths(const unsigned *key, const unsigned char *length) {
    sink = *key;
    if (*length == 201) sink = table[*key & 255];
  }

  void choose(const unsigned *key) { if (*key & 1) note(); }
  void use(const unsigned *input) { kept = *input; if (sink) note(); /* the earlier choice */ }

  static inline void helper(const unsigned *key) {
    sink = table[*key & 255]; /* in the helper */
  }
  void both(const unsigned *key) {
    helper(key);
    if (key[1] == 7) note(); /* in the caller */
  }`;
const file = buildWithMarks(SOURCE);
const line = (text) => lineOf(SOURCE, text);

it('finds a branch that needs 32 right bits, with its way and a witness', async () => {
  const [finding, ...others] = (await check(file, 'verify(key:4, input:4)')).findings;
  expect([finding, others]).toMatchObject([
    { kind: 'branch', dependsOn: ['input', 'key'], witness: 'input' },
    [],
  ]);
  const [made, stored, compared] = ['is made', 'is stored', 'is compared'].map(line);
  expect(describeWay(finding)).toMatch(new RegExp(`^key → main.c:${made} → .*${stored} → ${compared}$`));
});

it.each([
  ['input', 'input'],
  ['random', null],
  ['once', null],
])('%s: is secret, whether or not a witness is met', async (kind, witness) => {
  const { findings } = await check(file, `first(${kind}:4, key:4)`);
  expect(findings).toMatchObject([{ dependsOn: [kind], witness }]);
});

it('public: is not, nor is any secret but the one that is named', async () => {
  expect((await check(file, 'first(public:4, key:4)')).constantTime).toBe(true);
  expect((await check(file, 'first(input:4, key:4)', { only: 'key' })).constantTime).toBe(true);
});

it.each([
  ['drawn(key:4)', 'draw=random', ['key', 'stub']],
  ['drawn(key:4)', 'draw=5', ['key']],
  ['port(key:4)', '0x50060808=random', ['stub']],
])('in %s, the stub %s leaves the branch to %j', async (call, stub, dependsOn) => {
  expect((await check(file, call, { stubs: [stub] })).findings).toMatchObject([{ dependsOn }]);
});

it('finds what a branch in an earlier call has decided', async () => {
  const { findings } = await check(file, ['choose(key:4)', 'use(input:4)']);
  expect(findings).toMatchObject([{ line: line('the earlier choice'), dependsOn: ['key'], witness: 'key' }]);
});

describe('a pass', () => {
  it('is refused if the key was never read, with the likely cause', async () => {
    await expect(check(file, 'sign(key:4)', { stubs: ['fill=fill:r0:r1'] })).rejects.toThrow(
      /never read the key.*stub fill.*fill=fill:r0:r1:1.*never ran.* sign /,
    );
    const { findings } = await check(file, 'sign(key:4)', { stubs: ['fill=fill:r0:r1:1'] });
    expect(findings).toMatchObject([{ kind: 'address', line: line('the look-up') }]);
  });

  it('is refused if the window misses the key, or no secret is given', async () => {
    await expect(check(file, 'first(public:4, key:4)', { window: 'note' })).rejects.toThrow(
      /window is empty/,
    );
    await expect(check(file, 'verify(key:4, input:4)', { window: '0:2' })).rejects.toThrow(
      /outside the window/,
    );
    await expect(check(file, 'first(public:4, hex:00000000)')).rejects.toThrow(/No secret is given/);
  });

  it('names the code that never ran', async () => {
    expect(await check(file, 'modes(key:4, public:4)')).toMatchObject({
      constantTime: true,
      notRun: [
        {
          function: 'modes',
          lines: expect.arrayContaining([{ file: expect.any(String), line: line('a rare mode') }]),
        },
      ],
    });
  });

  it('is not given while one value of a public byte leads to a leak', async () => {
    expect((await check(file, 'lengths(key:4, public:1)')).constantTime).toBe(false);
  });
});

describe('--allow', () => {
  const inHelper = line('in the helper');
  const inCaller = line('in the caller');

  it.each([
    [['helper'], [inCaller], [inHelper]],
    [[`main.c:${inCaller}`], [inHelper], [inCaller]],
    [['both'], [], [inCaller, inHelper]],
    [['verify'], [inCaller, inHelper], []],
  ])('%j lists what it covers, and leaves the rest', async (allow, counted, covered) => {
    const { findings, allowed, constantTime } = await check(file, 'both(key:8)', { allow });
    expect(findings.map((each) => each.line)).toEqual(counted);
    expect(allowed.map((each) => [each.line, each.allowedBy])).toEqual(
      covered.map((each) => [each, allow[0]]),
    );
    expect(constantTime).toBe(counted.length === 0);
  });

  it.each([
    ['nowhere', /neither one of the firmware’s functions nor FILE:LINE/],
    ['other.c:3', /no code from other.c/],
  ])('refuses %s', async (place, message) => {
    await expect(check(file, 'both(key:8)', { allow: [place] })).rejects.toThrow(message);
  });
});
