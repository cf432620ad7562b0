import { describe, expect, it } from 'vitest';
import { DEFAULT_SETUP } from '../../core/setup.ts';
import { withJob } from '../../workers/pool.ts';
import { Comparison } from './comparison.ts';

const PLAIN = [{ name: 'aes/plain', switches: {} }];

const using = (changes, work) =>
  withJob(2, (_job, pool) => work(new Comparison(pool, { ...DEFAULT_SETUP, ...changes })));
const finished = (changes) => using(changes, (comparison) => comparison.run().then(() => comparison.state));

it('keeps both devices at the same count of traces', async () => {
  const { sides, finished: isOver } = await finished({ traces: 300 });
  const [plain, masked] = sides.map(({ frames }) => frames.map(({ traces }) => traces));
  expect([isOver, plain.at(-1), masked]).toEqual([true, 300, plain]);
});

it('ends once the key is confirmed, unless a count of traces is set', async () => {
  const { frames } = (await finished({ devices: PLAIN })).sides[0];
  expect(frames.map(({ confirmed }) => confirmed).slice(-2)).toEqual([false, true]);
});

it('gives the same frames after a Cancel as without', { tags: 'long' }, async () => {
  const interrupted = await using({ traces: 60 }, async (comparison) => {
    for (let steps = 0; steps < 5; steps++) await comparison.step();
    const stepping = comparison.step();
    comparison.cancel();
    await stepping;
    expect(comparison.state).toMatchObject({ shown: 5, activity: 'idle' });
    await comparison.run();
    return comparison.state;
  });
  expect(interrupted.sides).toEqual((await finished({ traces: 60 })).sides);
});

it('names the instruction behind every peak that stands out', async () => {
  const { parts, places } = (
    await finished({ devices: PLAIN, window: 'sub_bytes', traces: 400 })
  ).sides[0].frames.at(-1);
  expect(parts.every(({ standsOut }) => standsOut)).toBe(true);
  for (const place of places)
    expect(place).toMatchObject({
      function: 'sub_bytes',
      instruction: expect.stringMatching(/^(ldrb|strb) /),
    });
});

it('sweeps faults over both devices, with the progress of the slower', async () => {
  const devices = ['pin/early-exit', 'pin/constant-time'].map((name) => ({ name, switches: {} }));
  await using({ devices, analysis: 'sweep' }, async (comparison) => {
    await comparison.step();
    // A random input is the first of four: three near misses may follow it.
    const shares = comparison.state.sides.map(({ frames: [{ tries, total }] }) => tries.length / total / 4);
    expect(comparison.state.progress).toBe(Math.min(...shares));
    await comparison.run();
    for (const { frames } of comparison.state.sides) {
      const { tries, instructions, counts } = frames.at(-1);
      expect(tries).toHaveLength(instructions.to - instructions.from);
      expect(counts.crashed).toBeGreaterThan(0);
    }
  });
});

it('tells of a fault attack’s calls before the step that makes them is over', async () => {
  const devices = [{ name: 'x25519/ladder', switches: {} }];
  await using({ devices, analysis: 'scalar-flip', window: '0:1' }, async (comparison) => {
    const told = [];
    comparison.subscribe(() => comparison.state.taken === 0 && told.push(comparison.state.shots));
    await comparison.step();
    expect(told.at(-1)).toBeGreaterThan(0);
    expect(told.at(-1)).toBeLessThanOrEqual(comparison.state.sides[0].frames[0].traces);
  });
});

it('keeps only the extremes of a long trace', { tags: 'long' }, async () => {
  const devices = [{ name: 'p256/double-and-add', switches: {} }];
  await using({ devices, analysis: 'snr', traces: 2, window: '0:200000' }, async (comparison) => {
    await comparison.step();
    const [{ sampleCount, firstTrace, frames }] = comparison.state.sides;
    expect([sampleCount, firstTrace.length, frames[0].snr.length]).toEqual([200_000, 4096, 4096]);
  });
});

it('reports what goes wrong on the way, and ends', async () => {
  expect(await finished({ window: 'nowhere' })).toMatchObject({
    finished: true,
    taken: 0,
    error: { message: expect.stringContaining('nowhere') },
  });
});

describe('refuses a set-up', () => {
  it.each([
    [{ analysis: 'guesswork' }, /no attack or test "guesswork"/],
    [{ options: { out: 'x' } }, /no option "out"/],
    [{ analysis: 'success', options: { runs: '1e9' } }, /runs must be a whole number/],
    [{ analysis: 'tvla', prediction: '1' }, /takes no typed prediction/],
    [{ traces: 1e9 }, /from 1 to 10,000,000/],
  ])('%o', async (changes, message) => {
    await expect(finished(changes)).rejects.toThrow(message);
  });
});
