import fc from 'fast-check';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { assemble } from '../../../emulator/testing/gcc.ts';
import { column, productsT } from '../../../wasm/analysis/testing/naive.ts';
import { lastOf } from '../../core/pace.ts';
import { limitMemory } from '../../platform/memory.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { madeTarget, normal, uniform } from '../../testing/made-target.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { Pool, withJob } from '../../workers/pool.ts';
import { MOST_PAIRED_SAMPLES } from './pairs.ts';
import { isFinal, tvla, tvlaSteps } from './tvla.ts';

const pool = new Pool(2);
afterAll(() => pool.close());
afterEach(() => limitMemory('full'));

async function inJob(work) {
  const job = pool.startJob();
  return work(job).finally(() => job.end());
}

const test = (target, setCount = 1) =>
  inJob((job) => lastOf(tvlaSteps(target, statisticsOn(job), { order: 2, pace: 'all', setCount })));

const alternating = (count) => Array.from({ length: count }, (_, row) => row % 2);

function rowsOf(count, width, draw) {
  return Array.from({ length: count }, () => Array.from({ length: width }, draw));
}

/** Normal noise, in which each of these pairs is alike in the fixed group alone. */
function planted(count, width, pairs) {
  const random = uniform(1);
  const rows = rowsOf(count, width, () => normal(random));
  for (let row = 0; row < count; row += 2)
    for (const [first, second] of pairs) rows[row][second] = rows[row][first];
  return rows;
}

it('gives each sample the strongest t of its naive twin, for any type, shape, offset and unit', async () => {
  const shapes = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 30, max: 450 }),
    width: fc.integer({ min: 1, max: 19 }),
    batchSize: fc.integer({ min: 1, max: 200 }),
    isRagged: fc.boolean(),
    form: fc.constantFrom(
      { Type: Int16Array, offset: 30_000, unit: 20 },
      { Type: Float32Array, offset: 0, unit: 1e-20 },
      { Type: Float32Array, offset: 1000, unit: 1 },
      { Type: Float64Array, offset: 1e9, unit: 1 },
      { Type: Float64Array, offset: 0, unit: 1e30 },
    ),
  });
  const matches = fc.asyncProperty(shapes, async ({ seed, count, width, batchSize, isRagged, form }) => {
    const random = uniform(seed);
    const rows = Array.from({ length: count }, () => {
      const length = isRagged ? Math.ceil(width * random()) : width;
      const shared = normal(random);
      return [...form.Type.from({ length }, () => form.offset + form.unit * (shared + normal(random)))];
    });
    const groups = rows.map((_, row) => (row % 3 ? 1 : 0));
    const { t } = await test(madeTarget(rows, groups, { Type: form.Type, batchSize }));
    expect(t).toHaveLength(Math.max(...rows.map(({ length }) => length)));
    const columns = Array.from(t, (_, sample) => column(rows, sample));
    for (const [sample, own] of columns.entries()) {
      const all = columns.map((other) => productsT(own, other, groups));
      expect(t[sample]).toBeCloseTo(all.sort((a, b) => Math.abs(b) - Math.abs(a))[0], 3);
    }
  });
  await fc.assert(matches, { seed: 1, numRuns: 25 });
});

describe('over several blocks', () => {
  const pairs = [
    [0, 2099],
    [5, 6],
    [1023, 1024],
    [1500, 2048],
  ];
  const rows = planted(600, 2100, pairs);
  const groups = alternating(600);

  it('names each planted pair and no other, with the same bits for any workers, memory and batches', async () => {
    const result = await test(madeTarget(rows, groups));
    expect(result).toMatchObject({
      leakingSamples: 8,
      pairs: { status: 'tested', total: 2_203_950, tested: 2_203_950, leaking: 4 },
    });
    expect(result.pairs.strongest.map(({ samples }) => samples).sort((a, b) => a[0] - b[0])).toEqual(pairs);

    limitMemory('small');
    const target = madeTarget(rows, groups, { batchSize: 37 });
    const steps = [];
    await withJob(1, async (job) => {
      for await (const step of tvlaSteps(target, statisticsOn(job), { order: 2, pace: 'watched' }))
        steps.push(step);
    });
    expect(steps.at(-1)).toEqual(result);
    expect(steps.filter((step) => isFinal(step, target))).toHaveLength(1);
    expect(steps.at(-2).explanation).toMatch(/pairs are still to be tested/);
    expect(steps.at(-3).explanation).toMatch(
      /^No leak in the variance of single.*once all the traces are in/,
    );
  });
});

it('with two sets, counts a pair only if that same pair crosses in both', async () => {
  const rows = planted(1200, 6, [[4, 5]]);
  // Sample 0 has a partner in each set, but not the same one.
  for (let row = 0; row < rows.length; row += 2) rows[row][row % 4 ? 1 : 2] = rows[row][0];
  expect(await test(madeTarget(rows, alternating(1200)), 2)).toMatchObject({
    leakingSamples: 2,
    sets: [{ crossings: 4 }, { crossings: 4 }],
    pairs: { leaking: 1, strongest: [{ samples: [4, 5] }] },
  });
});

it('says that the pairs are untested if the longest trace is past the limit', async () => {
  const rows = planted(12, 10, []);
  rows[7] = Array(MOST_PAIRED_SAMPLES + 1).fill(1);
  expect(await test(madeTarget(rows, alternating(12)))).toMatchObject({
    pairs: { status: 'needs-window', tested: 0 },
    explanation: expect.stringMatching(/are untested.*a window of at most 50,000 samples/),
  });
});

it.each([
  ['too few traces', planted(9, 4, []), 'too-few-traces', /Nothing can be said/],
  ['one sample', planted(20, 1, []), 'tested', /No leak/],
  ['constant samples', rowsOf(20, 4, () => 0.1), 'tested', /may be constant/],
])('ends with an explanation, given %s', async (_name, rows, status, explanation) => {
  const target = madeTarget(rows, alternating(rows.length));
  const result = await test(target);
  expect(result).toMatchObject({ leaks: false, pairs: { status } });
  expect(result.explanation).toMatch(explanation);
  expect(isFinal(result, target)).toBe(true);
});

it('raises no false alarm where a small group misses a rare value that a large one has', async () => {
  const random = uniform(2);
  const rows = rowsOf(5000, 20, () => (random() < 0.05 ? 1 : 0));
  const groups = rows.map((_, row) => (row < 50 ? 0 : 1));
  expect((await test(madeTarget(rows, groups))).leaks).toBe(false);
});

describe.each([0, 1])('a secret byte, at a noise of %i', (noise) => {
  // The shares are made before the window, which then loads each in turn.
  const split = `
    ldrb r2, [r0]; ldrb r3, [r1]; eors r2, r3; ldrb r3, [r1, #1]; MASK; strb r2, [r1, #2]; b core
    function core; ldrb r2, [r1]; nop; ldrb r3, [r1, #1]; nop; ldrb r0, [r1, #2]; bx lr`;
  const testSplit = (mask, order) =>
    inJob(async (job) => {
      const file = assemble(split.replace('MASK', mask));
      const settings = { inputs: 'fixed-vs-random', input: '00', window: 'core', noise, traces: 5000 };
      const experiment = onFirmware(file, ['main(input:1, random:3)'], settings);
      return tvla(await openDeviceTarget(job, experiment), statisticsOn(job), order);
    });

  it('in two shares passes order 1, and fails order 2 in a pair', async () => {
    expect((await testSplit('nop', 1)).leaks).toBe(false);
    expect((await testSplit('nop', 2)).explanation).toMatch(/^It leaks: in 1 of \d+ pairs/);
  });

  it('in three shares passes order 2', async () => {
    expect(await testSplit('eors r2, r3', 2)).toMatchObject({ leaks: false, pairs: { status: 'tested' } });
  });
});
