import { afterAll, describe, expect, it } from 'vitest';
import { openOwnSandbox } from '../../../cli/support/own-scripts.ts';
import { upTo } from '../../../common/arrays.ts';
import { Comparison } from '../../../lab/running/playback/comparison.ts';
import { scriptOf } from '../../../lab/running/scripting/starters.ts';
import { correlate } from '../../../lab/running/scripting/statistics.ts';
import { Pool } from '../../../lab/workers/pool.ts';
import { LESSONS } from '../../../lessons/course.ts';
import { EXPERIMENTS } from './experiments.ts';

const pool = new Pool(1);
afterAll(() => pool.close());

async function run(setup) {
  const comparison = new Comparison(pool, setup, { openSandbox: openOwnSandbox });
  await comparison.run();
  expect(comparison.state.error).toBeUndefined();
  return comparison.state.sides;
}

const lastFrames = async (setup) => (await run(setup)).map(({ frames }) => frames.at(-1));

/** For each card, what its promise comes to. */
const PROMISES = {
  async trace(setup) {
    // The scope has no frames. An empty script is shown the same first trace.
    const [{ firstTrace: trace }] = await run({ ...setup, analysis: 'script', script: '', window: '0:' });
    const lags = upTo(Math.floor(trace.length / 6)).slice(100);
    const likeness = lags.map((lag) => correlate(trace.subarray(lag), trace.subarray(0, -lag)));
    const period = lags[likeness.indexOf(Math.max(...likeness))];
    expect(Math.max(...likeness)).toBeGreaterThan(0.5);
    expect(Math.round(trace.length / period)).toBe(10);
  },
  async timing(setup) {
    const [early, constant] = await lastFrames(setup);
    expect([early.confirmed, early.key.length, constant.confirmed]).toEqual([true, 8, false]);
    expect(early.traces).toBeLessThanOrEqual(80);
  },
  async cpa(setup) {
    const [{ confirmed, traces }] = await lastFrames(setup);
    expect(confirmed).toBe(true);
    expect(traces).toBeLessThan(200);
  },
  async spa(setup) {
    expect(await lastFrames(setup)).toMatchObject([{ confirmed: true, traces: 1 }]);
  },
  async masking(setup) {
    const [plain, masked] = await lastFrames(setup);
    expect([plain.confirmed, masked.confirmed]).toEqual([true, false]);
    expect(masked.truth.ranks.toSorted((a, b) => a - b)[8]).toBeGreaterThan(50);
  },
  async 'second-order'(setup) {
    expect(await lastFrames(setup)).toMatchObject([{ confirmed: true }]);
  },
  async tvla(setup) {
    expect(await lastFrames(setup)).toMatchObject([{ leaks: true }, { leaks: false }]);
  },
  async 'constant-time'(setup) {
    const [early, constant] = await lastFrames(setup);
    expect(early.findings.map(({ kind }) => kind)).toContain('branch');
    expect(constant.findings).toEqual([]);
  },
  async sweep(setup) {
    const [plain, hardened] = await lastFrames(setup);
    expect([plain.coverage, hardened.coverage]).toEqual(['positions', 'positions']);
    expect([plain, hardened].map(({ tries }) => tries.some((each) => each.isBreach))).toEqual([true, false]);
  },
  async dfa(setup) {
    expect(await lastFrames(setup)).toMatchObject([{ confirmed: true, traces: 2 }]);
  },
  async 'invalid-curve'(setup) {
    expect(await lastFrames(setup)).toMatchObject([{ confirmed: true, traces: 3 }]);
  },
  async script(setup) {
    expect(scriptOf(setup).match(/^[a-z]/gm)).toHaveLength(6);
    expect(await lastFrames(setup)).toMatchObject([{ confirmed: true }]);
  },
};

const SLOW = ['spa', 'masking', 'second-order', 'invalid-curve'];

describe('a card of the gallery keeps its promise', () => {
  for (const { name, promise, setup } of EXPERIMENTS)
    it(promise, { tags: SLOW.includes(name) ? ['long'] : [] }, () => PROMISES[name](setup));
});

it('each card leads to a lesson that exists', () => {
  const names = LESSONS.map(({ name }) => name);
  expect(EXPERIMENTS.filter(({ lesson }) => !names.includes(lesson))).toEqual([]);
});
