import { afterAll, describe, expect, it } from 'vitest';
import { openOwnSandbox } from '../../cli/support/own-scripts.ts';
import { toHex } from '../../common/hex.ts';
import { DEVICES } from '../catalogue.ts';
import { DEFAULT_SETUP } from '../core/setup.ts';
import { trueKey } from '../victim/draws.ts';
import { Pool } from '../workers/pool.ts';
import { Comparison } from './playback/comparison.ts';

const pool = new Pool(1);
afterAll(() => pool.close());

const on = (...names) => ({ devices: names.map((name) => ({ name, switches: {} })) });

function comparisonOf(script, changes = {}, openSandbox = openOwnSandbox) {
  const setup = { ...DEFAULT_SETUP, ...on('aes/plain'), analysis: 'script', traces: 20, script, ...changes };
  return new Comparison(pool, setup, { openSandbox });
}

async function lastFrames(script, changes) {
  const comparison = comparisonOf(script, changes);
  await comparison.run();
  if (comparison.state.error) throw comparison.state.error;
  return comparison.state.sides.map(({ frames }) => frames.at(-1));
}

const lastFrame = async (script, changes) => (await lastFrames(script, changes))[0];
const keyOf = (changes) => trueKey(comparisonOf('', changes).state.sides[0].experiment);

describe('a starter', () => {
  it.each([
    ['aes/plain', 'aes/masked'],
    ['pin/early-exit', 'pin/constant-time'],
  ])('breaks %s, and not %s beside it', async (...names) => {
    const [open, guarded] = await lastFrames(undefined, { ...on(...names), traces: 300 });
    expect(open).toMatchObject({ confirmed: true, key: keyOf(on(...names)), isOver: true });
    expect(open.charts).toHaveLength(1);
    expect(guarded).toMatchObject({ confirmed: false, success: false, key: null, problem: undefined });
  });

  it.each(['p256/double-and-add', 'x25519/ladder', 'x448/ladder'])(
    'reads the key of %s from one trace',
    async (name) => {
      expect(await lastFrame(undefined, on(name))).toMatchObject({ confirmed: true, traces: 1 });
    },
  );

  it.each([...new Map(DEVICES.toReversed().map(({ kind, name }) => [kind, name])).values()])(
    'draws something of %s',
    { tags: 'long' },
    async (name) => {
      const { problem, charts } = await lastFrame(undefined, { ...on(name), traces: null });
      expect(problem).toBeUndefined();
      expect(charts.length).toBeGreaterThan(0);
    },
  );
});

describe('what is handed in', () => {
  const key = keyOf();

  it.each([`'${toHex(key)}'`, `[${key}]`, `Uint8Array.of(${key})`])('is confirmed: %s', async (answer) => {
    const frame = await lastFrame(`console.log(await bench.handIn(${answer})); bench.handIn([1])`);
    expect(frame).toMatchObject({ confirmed: true, printed: ['true'], answer: { right: 16 } });
  });

  it('is marked in part, and the script is not told how', async () => {
    const frame = await lastFrame(
      `console.log(await bench.handIn([${key[0]}, null, ${key[2] ^ 1}, , ${key[4]}]))`,
    );
    expect(frame).toMatchObject({ confirmed: false, printed: ['false'], answer: { given: 3, right: 2 } });
  });

  it('may be the last round key of FIPS 197', async () => {
    const script = `bench.handIn('d014f9a8c9ee2589e13f0cc8b6630ca6', 'last round key')`;
    expect((await lastFrame(script, { key: '2b7e151628aed2a6abf7158809cf4f3c' })).confirmed).toBe(true);
  });

  it('may be a scalar’s bits', async () => {
    const changes = { ...on('p256/double-and-add'), key: `${'00'.repeat(31)}2d`, window: '0:9' };
    expect((await lastFrame(`bench.handIn('101101', 'bits')`, changes)).confirmed).toBe(true);
    expect((await lastFrame(`bench.handIn([1, 0, false], 'bits')`, changes)).answer).toMatchObject({
      given: 3,
      right: 2,
    });
  });

  it('is tried on a second device, where there is no other way', async () => {
    const own = keyOf(on('field/multiply'));
    const script = `console.log(await bench.handIn([${own.with(0, own[0] ^ 1)}]), await bench.handIn([${own}]))`;
    expect((await lastFrame(script, on('field/multiply'))).printed).toEqual(['false true']);
  });
});

it('calls and glitches the device', async () => {
  const script = `
    const { output, samples, cycles } = await bench.call('3243f6a8885a308d313198a2e0370734');
    console.log(hex(output), samples.length === bench.samples);
    console.log(hex((await bench.glitch('3243f6a8885a308d313198a2e0370734')).output));
    console.log((await bench.glitch(output, 'zero:pc@i:50')).output);`;
  const frame = await lastFrame(script, { key: '2b7e151628aed2a6abf7158809cf4f3c' });
  const expected = '3925841d02dc09fbdc118597196a0b32';
  expect(frame).toMatchObject({ printed: [`${expected} true`, expected, 'null'], calls: 3, traces: 0 });
});

it.each([
  ['const a = 1;\nconst traces = bench.read();\nmean(traces)', 3, /a promise\. Put await/],
  ['\nawait bench.read(21)', 2, /read needs a whole number from 1 to 20, but was given 21/],
  ['\n\nbench.call([1, 2])', 3, /takes 16 bytes of input, not 2/],
  ['function f(x) {\n  return sbox[x];\n}\nf(1)', 2, /Write sbox\(x\) in place of sbox\[x\]/],
  ['for (i = 0; i < 3; i++);', 1, /i is not defined\. Check its spelling, or declare it/],
  ['await bench.glitch(new Uint8Array(16), "melt@c:1")', 1, /no kind of fault/],
  ['bench.handIn([1, 0], "bits")', 1, /Only a curve's scalar/],
  ['plot([1, NaN])', 1, /item 1 is NaN/],
  ['await bench.attack("cpa")', 1, /bench\.attack is not on this bench/],
  ['cpa(await bench.read(), () => 1)', 1, /cpa is not on this bench/],
  ['while (true) await bench.call(new Uint8Array(16))', 1, /allows 20 calls/],
  ['while (true) await bench.read(1)', 1, /gone back to earlier traces/],
  ['while (true) await bench.handIn([1])', 1, /at most 16 times/],
  ['while (true) await bench.prepare()', 1, /at most 32 times/],
  ['while (true) await bench.call([]).catch(() => 0)', undefined, /allows 20 calls/],
])('explains %j at its line', async (script, line, message) => {
  const { problem } = await lastFrame(script, { options: { without: 'attack, cpa' } });
  expect(problem.message).toMatch(message);
  expect(problem.line).toBe(line);
});

it('shows only so many lines and plots, and runs on', async () => {
  const { printed, charts, answer } = await lastFrame(
    'for (let i = 0; i < 999; i++) { plot([i]); console.log(i, "x".repeat(5000)); } bench.handIn([1])',
  );
  expect([printed.length, printed[0].length, charts.length, answer.given]).toEqual([300, 1000, 20, 1]);
});

it('starts no script before Run, and none without a sandbox', async () => {
  let starts = 0;
  const comparison = comparisonOf('', {}, async () => async () => ({ message: `start ${++starts}` }));
  comparison.open();
  await expect.poll(() => comparison.state.sides[0].firstTrace).toBeDefined();
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(starts).toBe(0);
  await comparison.run();
  expect(starts).toBe(1);

  const bare = new Comparison(pool, comparison.setup);
  await bare.run();
  expect(bare.state.error.message).toMatch(/only in the page’s sandbox/);
});

it('starts afresh after Cancel, and reaches its end', async () => {
  const comparison = comparisonOf('console.log((await bench.read()).length)');
  await comparison.step();
  comparison.cancel();
  await comparison.run();
  expect(comparison.state.sides[0].frames.at(-1)).toMatchObject({ isOver: true, printed: ['20'] });
});
