import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEFAULT_SETUP } from '../../core/setup.ts';
import { withJob } from '../../workers/pool.ts';
import { Comparison } from './comparison.ts';
import { decodeRun, encodeRun, SavedComparison } from './saved-run.ts';

it.each([
  ['cpa', 'aes/plain', { traces: 1000 }],
  ['tvla', 'aes/masked', { traces: 200, model: 'distance' }],
  ['sweep', 'pin/early-exit', {}],
  ['game', 'kem/plain', { options: { lambda: '128' } }],
])('a run of %s comes back as it ended, and steps without any worker', async (analysis, name, settings) => {
  const run = await withJob(1, async (_, pool) => {
    const comparison = new Comparison(pool, {
      ...DEFAULT_SETUP,
      analysis,
      devices: [{ name, switches: {} }],
      ...settings,
    });
    await comparison.run();
    return comparison;
  });
  const saved = new SavedComparison(undefined, decodeRun(encodeRun(run, 1), 'it'));
  const { frames } = saved.state.sides[0];
  expect([frames.at(-1), frames.length]).toEqual([
    run.state.sides[0].frames.at(-1),
    Math.min(24, run.state.taken),
  ]);
  saved.reset();
  expect(saved.state.shown).toBe(0);
  await saved.run();
  expect(saved.state.shown).toBe(frames.length);
});

// Lecturers hold files like this one. It must open in every release.
const FIXTURE = readFileSync('lab/testing/saved-run-v1.json', 'utf8');

it('version 1 opens', () => {
  const [{ frames }] = decodeRun(FIXTURE, 'it').sides;
  const { t, maxT, leaks } = frames.at(-1);
  expect([t instanceof Float64Array, Math.max(...t.map(Math.abs)), leaks]).toEqual([true, maxT, true]);
});

it.each([
  [FIXTURE.slice(0, -9), /a.json is damaged/],
  ['{"format":"leaklab-backup","version":1}', /is not a run/],
  ['{"format":"leaklab-run","version":3}', /from a newer LeakLab/],
])('file %# is explained', (text, message) => {
  expect(() => decodeRun(text, 'a.json')).toThrow(message);
});
