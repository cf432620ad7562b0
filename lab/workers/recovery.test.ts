import { isDeepStrictEqual } from 'node:util';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { experimentOn } from '../catalogue.ts';
import { DEFAULT_SETUP } from '../core/setup.ts';
import { Comparison } from '../running/playback/comparison.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { Pool } from './pool.ts';

const SETUP = {
  ...DEFAULT_SETUP,
  devices: [{ name: 'aes/plain', switches: {} }],
  analysis: 'cpa',
  traces: 6,
  seed: 3,
};

let pool, threads;
const note = (thread) => threads.push(thread);
beforeEach(() => {
  [pool, threads] = [new Pool(2), []];
  process.on('worker', note);
});
afterEach(() => {
  process.off('worker', note);
  pool.close();
});

it('a run whose worker dies goes on, and shows the same steps', async () => {
  const whole = new Comparison(pool, SETUP);
  const broken = new Comparison(pool, SETUP);
  await whole.run();
  for (let steps = 0; steps < 3; steps++) await broken.step();
  await Promise.all([threads[1].terminate(), broken.run()]);
  expect(threads.length).toBe(4);
  expect(broken.state).toMatchObject({ finished: true, taken: whole.state.taken });
  expect(broken.state.error).toBeUndefined();
  expect(isDeepStrictEqual(broken.state.sides[0].frames, whole.state.sides[0].frames)).toBe(true);
});

describe('with a worker for attacks', () => {
  beforeEach(() => {
    pool = new Pool(2, true);
  });

  it.each([
    ['dies', () => threads[2].terminate(), 6],
    ['is cancelled', (run) => run.cancel(), 3],
  ])('an attack that %s in mid-step goes on, and shows the same steps', async (_, interrupt, threadCount) => {
    const whole = new Comparison(pool, SETUP);
    const broken = new Comparison(pool, SETUP);
    await whole.run();
    for (let steps = 0; steps < 3; steps++) await broken.step();
    await Promise.all([broken.step(), interrupt(broken)]);
    await broken.run();
    expect([broken.state.finished, broken.state.error, threads.length]).toEqual([
      true,
      undefined,
      threadCount,
    ]);
    expect(isDeepStrictEqual(broken.state.sides[0].frames, whole.state.sides[0].frames)).toBe(true);
  });
});

it('a run whose workers keep dying ends with the reason', async () => {
  const kill = (thread) => void thread.terminate();
  process.on('worker', kill);
  const run = new Comparison(pool, SETUP);
  await run.run().finally(() => process.off('worker', kill));
  expect([run.state.error?.message, threads.length]).toEqual(['A worker has stopped.', 8]);
});

it('a job that cannot resume fails, and the next has new workers', async () => {
  const experiment = experimentOn({ device: 'aes/plain' }, 'start');
  const opening = openDeviceTarget(pool.startJob(), experiment);
  pool.restart(new Error('Lost.'));
  await expect(opening).rejects.toThrow('Lost.');
  expect((await openDeviceTarget(pool.startJob(), experiment)).sampleCount).toBeGreaterThan(0);
});

it('workers that answer after a sleep are kept', async () => {
  const job = pool.startJob(() => undefined);
  await pool.checkWorkers();
  expect(job.signal.aborted).toBe(false);
});
