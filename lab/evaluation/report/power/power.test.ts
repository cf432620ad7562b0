import { expect, it } from 'vitest';
import { assemble } from '../../../../emulator/testing/gcc.ts';
import { MODELS } from '../../../../emulator/tracing/models.ts';
import { experimentOn } from '../../../catalogue.ts';
import { buildWithMarks, evaluator, lineOf } from '../../../testing/evaluating.ts';
import { makeReport } from '../report.ts';

const { report, inJob } = evaluator();
const POWER = { checks: ['tvla'] };

/** The shares of the key and of the input are made first. `add` clears each register and bus between them. */
const MASKED = assemble(String.raw`
  function share
    ldr r3, [r1]; ldr r0, [r0]; eors r0, r3; str r0, [r2]; str r3, [r2, #4]; bx lr
  .macro half at
    ldr r2, [r0, #\at]; ldr r3, [r0, #8]; ldr r3, [r1, #\at]; eors r2, r3; str r2, [r0, #\at]
    movs r2, #0; movs r3, #0; str r2, [r0, #8]; ldr r3, [r0, #8]; eors r2, r3
  .endm
  function add
    half 0; half 4; movs r0, #0; bx lr
  function careless
    ldr r2, [r0]; ldr r2, [r0, #4]; ldr r3, [r1]; movs r0, #0; bx lr`);
const SHARING = ['share(key:4, random:4, buf:k:12)', 'share(input:4, random:4, buf:x:12)'];

const SOURCE = `
  volatile unsigned sink;
  void bare(const volatile unsigned char *key, const unsigned *input) {
    sink = 0;
    (void)*key; /* the load */
  }
  void copy(const unsigned *given, const unsigned *shares) {
    sink = *given;
    sink = 0;
    sink = *shares;
  }
  void unequal(const unsigned *shares) {
    for (unsigned i = 0; i < (*shares & 7); i++) /* the loop */
      sink = 1;
    sink = 2;
  }
  void unread(const unsigned *key, const unsigned *input) { sink = 5; }`;
const file = buildWithMarks(SOURCE);

it('fails a bare load of a byte of the key, even one with the mean weight', async () => {
  const { passed, tvla } = await report(file, 'bare(key:1, input:4)', {}, { key: '0f' });
  expect(passed).toBe(false);
  expect(tvla.lines[0]).toMatchObject({ line: lineOf(SOURCE, 'the load'), varied: ['key'] });
});

it('passes sound masking of the key and the data, under every model', async () => {
  const { passed, tvla } = await report(MASKED, [...SHARING, 'add(buf:k:12, buf:x:12)']);
  expect(passed).toBe(true);
  expect(tvla.tests.map(({ varied, model }) => `${varied} ${model}`).sort()).toEqual(
    ['input', 'key'].flatMap((secret) =>
      ['bench', 'distance', 'weight'].map((model) => `${secret} ${model}`),
    ),
  );
});

it(
  'fails shares that meet in a register, unless only the weight model is named',
  { tags: 'long' },
  async () => {
    const calls = [...SHARING, 'careless(buf:k:12, buf:x:12)'];
    const { tvla } = await report(MASKED, calls, POWER);
    expect(tvla.tests.filter(({ leaks }) => leaks).map(({ varied, model }) => `${varied} ${model}`)).toEqual([
      'key distance',
      'key bench',
    ]);
    expect((await report(MASKED, calls, { ...POWER, models: [MODELS.weight] })).passed).toBe(true);
  },
);

it('fails aes/masked', { tags: 'long' }, async () => {
  const experiment = experimentOn({ device: 'aes/masked', traces: 2000 }, 'core');
  const { tvla } = await inJob((job) =>
    makeReport(job, { name: 'aes', experiment, sources: new Map(), ...POWER }),
  );
  expect(
    tvla.tests.filter(({ varied, leaks }) => varied === 'input' && leaks).map(({ model }) => model),
  ).toEqual(['distance', 'bench']);
});

it('does not count what only moves public data', { tags: 'long' }, async () => {
  const both = assemble(`
    function share
      ldr r3, [r1]; ldr r0, [r0]; eors r0, r3; str r0, [r2]; bx lr
    function copy
      ldr r3, [r0]; str r3, [r1]; ldr r3, [r2]; movs r0, #0; bx lr`);
  const callsWith = (kind) => ['share(key:4, random:4, buf:k:4)', `copy(${kind}:4, buf:o:4, buf:k:4)`];
  expect((await report(both, callsWith('public'), POWER)).passed).toBe(true);
  expect((await report(both, callsWith('input'), POWER)).passed).toBe(false);
});

it('sets apart what only moves the result, but not a key that is the result', async () => {
  const unmasking = assemble(String.raw`
    function share
      ldr r3, [r1]; ldr r0, [r0]; eors r0, r3; str r0, [r2]; str r3, [r2, #4]; bx lr
    function reveal
      ldr r3, [r0]; ldr r0, [r0, #4]; eors r3, r0; str r3, [r1]; movs r0, #0; bx lr
    function encrypt_shares
      ldr r3, [r0]; ldr r12, [r1]; eor r3, r12; ldr r0, [r0, #4]; ldr r1, [r1, #4]; eors r0, r1; eors r3, r0; str r3, [r2]; movs r0, #0; bx lr`);
  const sharing = ['share(key:4, random:4, buf:k:8)', 'share(input:4, random:4, buf:x:8)'];
  const weight = { ...POWER, models: [MODELS.weight] };
  const { passed, tvla } = await report(
    unmasking,
    [...sharing, 'encrypt_shares(buf:k:8, buf:x:8, out:4)'],
    weight,
  );
  expect([passed, tvla.setApart.map(({ instruction }) => instruction).sort()]).toEqual([
    true,
    ['eors r3, r0', 'str r3, [r2]'],
  ]);
  expect((await report(unmasking, [sharing[0], 'reveal(buf:k:8, out:4)'], weight)).passed).toBe(false);
});

it('names the branch where the paths part, and no line after it', async () => {
  const { tvla } = await report(file, 'unequal(key:4)', POWER);
  const loop = lineOf(SOURCE, 'the loop');
  expect(tvla.explanation).toContain(`different paths from`);
  expect(tvla.paths.map(({ line }) => line)).toEqual([loop]);
  expect(tvla.lines.filter(({ line }) => line > loop)).toEqual([]);
});

it('says what an allowed branch takes with it', async () => {
  const plan = { ...POWER, models: [MODELS.weight], allow: ['unequal'] };
  const { passed, tvla } = await report(file, 'unequal(key:4)', plan, { traces: 500 });
  expect([passed, tvla.explanation]).toEqual([true, expect.stringContaining('are allowed with the branch')]);
});

it('lists an allowed line, and then passes', async () => {
  const allow = ['bare'];
  const { passed, tvla } = await report(file, 'bare(key:1, input:4)', {
    ...POWER,
    models: [MODELS.weight],
    allow,
  });
  expect([passed, tvla.lines, tvla.allowed[0].allowedBy]).toEqual([true, [], 'bare']);
});

it.each([
  ['unread(key:4, input:4)', {}, /never read the key/],
  ['copy(public:4, hex:00000000)', {}, /No secret is given/],
  ['bare(key:1, input:4)', { traces: 6 }, /each group needs at least/],
])('%s is no pass', async (call, settings, message) => {
  await expect(report(file, call, POWER, settings)).rejects.toThrow(message);
});
