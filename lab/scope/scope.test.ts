import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { assemble } from '../../emulator/testing/gcc.ts';
import { MODEL_NAMES } from '../../emulator/tracing/models.ts';
import { experimentOn } from '../catalogue.ts';
import { traceInBits } from '../core/target.ts';
import { tvla } from '../evaluation/tvla/tvla.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { onFirmware } from '../testing/firmware.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { Pool } from '../workers/pool.ts';
import { blame, nameSamples } from './blame.ts';
import { openScope } from './scope.ts';

const pool = new Pool(1);
const job = pool.startJob();
afterAll(() => pool.close());

const onAes = (settings = {}) => experimentOn({ device: 'aes/plain', ...settings });
function scopeOn(source, settings = {}, on = job) {
  const file = assemble(source);
  return openScope(on, onFirmware(file, ['main(buf:memory:64)'], { noise: 0, ...settings }));
}
const upTo = (length) => Array.from({ length }, (_, index) => index);
const everySample = (scope) => Promise.all(upTo(scope.sampleCount).map(scope.sampleAt));
const valuesOf = (waveform) => upTo(waveform.sampleCount).map(waveform.valueAt);
const termOf = ({ terms }, name) => terms.find((term) => term.name === name);
const countdown = (turns) => `ldr r1, =${turns}; 1: subs r1, #1; bne 1b`;

async function capture(experiment, count) {
  const target = await openDeviceTarget(job, experiment);
  const traces = [];
  for await (const batch of target.capture({ from: 0, to: count })) {
    for (const row of upTo(batch.count))
      traces.push({ values: [...traceInBits(batch, row, target.scale)], group: batch.groups[row] });
  }
  return traces;
}

it.each([1, 4, 7, 5000])('smooths a trace over the %i samples around each', async (width) => {
  const scope = await openScope(job, onAes({ window: 'sub_bytes' }));
  const raw = valuesOf(await scope.trace(2));
  for (const [position, value] of valuesOf(await scope.smoothed(2, width)).entries()) {
    const near = raw.filter((_, at) => at - position >= -width / 2 && at - position < width / 2);
    expect(value).toBeCloseTo(near.reduce((sum, each) => sum + each) / near.length, 4);
  }
});

/** Multiple transfers, a misaligned load, an IT block, a division and two results in one cycle. */
const ASSORTED = `
  push {r4-r7, lr}; mvn r1, #0; ldr r2, =0x12345678; strd r1, r2, [r0]; ldr r3, [r0, #1]; cmp r1, r2
  ite eq; addeq r4, r1, r2; eorne r4, r1, r2; udiv r5, r1, r2; umull r6, r7, r1, r1; ldm r0!, {r4, r5}
  strb r2, [r0], #1; bl leaf; pop {r4-r7, pc}
  function leaf; bx lr`;

describe('the cursor', () => {
  it('names a load in mid-block, with its registers and the bits that it loaded', async () => {
    const scope = await scopeOn(
      'movs r1, #0xf7; str r1, [r0]; movs r2, #1; ldr r3, [r0]; subs r2, #1; bx lr',
    );
    const samples = await everySample(scope);
    const onLoad = samples.filter(({ execution }) => execution.instruction === 'ldr r3, [r0]');
    expect(
      onLoad.map((sample) => [sample.position, termOf(sample, 'base').unit, termOf(sample, 'weight').count]),
    ).toEqual([
      [3, 'load', 0],
      [4, 'load', 7],
    ]);
    const { before, after, ...execution } = onLoad[1].execution;
    expect(execution).toMatchObject({ function: 'main', file: null, number: 3, cycles: { from: 3, to: 5 } });
    expect([before.registers[3], after.registers[3], before.registers[15]]).toEqual([
      0,
      0xf7,
      execution.address,
    ]);
    expect(samples[5].execution).toMatchObject({
      before: { flags: { Z: false } },
      after: { flags: { N: false, Z: true, C: true, V: false } },
    });
  });

  it('names each instruction in turn, with its condition and its callee', async () => {
    const samples = await everySample(await scopeOn(ASSORTED));
    const firsts = samples.filter(({ cycle, execution }) => cycle === execution.cycles.from);
    expect(firsts.map(({ execution }) => execution.number)).toEqual(upTo(16));
    expect(firsts.map(({ execution }) => execution.instruction).slice(6)).toEqual([
      ...['ite eq', 'addeq r4, r1, r2', 'eorne.w r4, r1, r2', 'udiv r5, r1, r2', 'umull r6, r7, r1, r1'],
      ...['ldm r0!, {r4, r5}', 'strb r2, [r0], #1', 'bl leaf', 'bx lr', 'pop {r4, r5, r6, r7, pc}'],
    ]);
  });

  const conditions = [
    { noise: 0, window: null, cpu: 'm3' },
    { noise: 3, window: '9:40', jitter: 5, seed: 2 },
  ];
  it.each(MODEL_NAMES.flatMap((model) => conditions.map((rest) => ({ model, ...rest }))))(
    'has terms that add up to each sample under $model with noise $noise',
    async (settings) => {
      const scope = await scopeOn(ASSORTED, settings);
      const samples = await everySample(scope);
      // The rounding is what the other terms leave over, so a mistake in any of them would show in it.
      const halfStep = settings.model === 'bench' ? 1 / 8 : settings.noise && 1 / 128;
      for (const sample of samples) {
        expect(sample.terms.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(sample.value, 12);
        expect(Math.abs(termOf(sample, 'rounding')?.value ?? 0)).toBeLessThanOrEqual(halfStep * 1.001);
      }
      expect(samples.filter(({ execution }) => execution === null)).toHaveLength(scope.lateness);
      if (settings.jitter) expect([scope.firstCycle, scope.lateness > 0]).toEqual([9, true]);
    },
  );

  it('still adds up, in any order, far along a long trace', async () => {
    const scope = await scopeOn(`${countdown(500_000)}; bx lr`, {
      model: 'bench',
      noise: 1,
      window: '1000:',
    });
    for (const position of [1_400_000, 5, 700_001, 131_072, 1_400_001, 0]) {
      const sample = await scope.sampleAt(position);
      expect(Math.abs(termOf(sample, 'rounding')?.value ?? 0)).toBeLessThanOrEqual(0.1251);
      expect(sample.execution.before.registers[1]).toBe(500_000 - Math.floor(sample.cycle / 3));
    }
  });

  it('leads to the C line, whose samples lead back to it', async () => {
    const scope = await openScope(job, onAes({ window: 'plain_round' }));
    const { from, to } = scope.calls().find(({ name }) => name === 'sub_bytes');
    const { file, line } = (await scope.sampleAt((from + to) >> 1)).execution;
    expect(readFileSync(file, 'utf8').split('\n')[line - 1]).toContain('table[state[i]]');

    const ranges = await scope.samplesOfLine(file, line);
    const onLine = (await everySample(scope)).filter(
      ({ execution }) => execution.file === file && execution.line === line,
    );
    expect(ranges.flatMap((range) => upTo(range.to).slice(range.from))).toEqual(
      onLine.map(({ position }) => position),
    );
  });
});

describe('the debugger', () => {
  async function walk(scope, position, stride, direction) {
    const stops = [];
    for (; position !== null; position = await scope.step(position, stride, direction)) stops.push(position);
    return stops;
  }

  it.each(['instruction', 'line'])(
    'stops at each new %s, and at the same places going back',
    async (stride) => {
      const scope = await openScope(job, onAes({ window: 'plain_round', cpu: 'm0', model: 'bench' }));
      const names = (await everySample(scope)).flatMap(({ execution }) =>
        execution ? [stride === 'line' ? `${execution.file}:${execution.line}` : execution.number] : [],
      );
      const forwards = await walk(scope, 0, stride, 1);
      expect(forwards.length).toBeGreaterThan(30);
      expect(forwards).toEqual(
        upTo(names.length).filter((position) => names[position] !== names[position - 1]),
      );
      expect(await walk(scope, forwards.at(-1), stride, -1)).toEqual(forwards.toReversed());
    },
  );
});

describe('the calls', () => {
  const outline = (spans) => spans.map(({ depth, name }) => `${depth} ${name}`);

  it('span just what a window on each function records', async () => {
    const calls = (await openScope(job, onAes())).calls();
    expect(calls.filter(({ name }) => name === 'sub_bytes')).toHaveLength(10);
    for (const [name, depth] of Object.entries({
      aes_plain_encrypt: 0,
      plain_last_round: 2,
      mix_columns: 3,
    })) {
      const { recorded } = (await openScope(job, onAes({ window: name }))).call;
      expect(calls.find((span) => span.name === name)).toEqual({ name, depth, count: 1, ...recorded });
    }
  });

  it('follow recursion, calls through a register and tail calls', async () => {
    const scope = await scopeOn(`
      push {lr}; movs r0, #2; bl down; ldr r1, =first; blx r1; pop {pc}
      function down; push {lr}; subs r0, #1; it ne; blne down; pop {pc}
      function first; b second
      function second; bx lr`);
    expect(outline(scope.calls())).toEqual(['0 main', '1 down', '1 first', '1 second', '2 down']);
  });

  it('find the callers of a window that starts deep in a call', async () => {
    const { from } = (await openScope(job, onAes({ window: 'mix_columns' }))).call.recorded;
    const scope = await openScope(job, onAes({ window: `${from + 20}:${from + 230}` }));
    expect(outline(scope.calls()).slice(0, 4)).toEqual([
      '0 plain_rounds',
      '1 plain_round',
      '1 plain_round',
      '2 mix_columns',
    ]);
  });

  it('are merged when they are too many for a view, and come apart on zooming in', async () => {
    const scope = await scopeOn(
      'push {lr}; ldr r1, =100000; 1: bl leaf; subs r1, #1; bne 1b; pop {pc}; function leaf; bx lr',
    );
    expect(scope.calls()).toMatchObject([{ name: 'main' }, { name: '', depth: 1, count: 100_000 }]);
    expect(outline(scope.calls({ from: 400_002, to: 400_016 }))).toEqual(['0 main', '1 leaf', '1 leaf']);
  });
});

describe('the waveforms', () => {
  it('are the traces that an attack gets, and their means and differences', async () => {
    const experiment = onAes({ window: 'plain_round', model: 'bench', inputs: 'fixed-vs-random' });
    const scope = await openScope(job, experiment);
    const traces = await capture(experiment, 300);
    const meanOf = (some) =>
      upTo(scope.sampleCount).map(
        (at) => some.reduce((sum, { values }) => sum + values[at], 0) / some.length,
      );
    const less = (first, second) => first.map((value, at) => value - second[at]);
    const near = (values) => values.map((value) => expect.closeTo(value, 4));

    expect(valuesOf(await scope.trace(7))).toEqual(traces[7].values);
    expect((await scope.overlay(3)).map(valuesOf)).toEqual(traces.slice(0, 3).map(({ values }) => values));
    expect(valuesOf(await scope.difference(4, 2))).toEqual(less(traces[4].values, traces[2].values));
    const [mean, difference] = await Promise.all([scope.mean(300), scope.groupDifference(300)]);
    expect(valuesOf(mean)).toEqual(near(meanOf(traces)));
    const [fixed, random] = [0, 1].map((wanted) => meanOf(traces.filter(({ group }) => group === wanted)));
    expect(valuesOf(difference)).toEqual(near(less(fixed, random)));
  });

  it('show the true extremes of each column at any zoom', async () => {
    const scope = await scopeOn(`${countdown(40_000)}; bx lr`, { noise: 5 });
    const values = valuesOf(scope);
    for (const [from, to, columns] of [
      [0, values.length, 10],
      [777, 90_001, 500],
      [119_990, 130_000, 64],
      [50, 51, 100],
    ]) {
      const view = scope.view({ from, to }, columns);
      const parts = upTo(view.lows.length).map((column) =>
        values.slice(view.from + column * view.step).slice(0, view.step),
      );
      expect([...view.lows]).toEqual(parts.map((part) => Math.min(...part)));
      expect([...view.highs]).toEqual(parts.map((part) => Math.max(...part)));
      expect(parts.length).toBeLessThanOrEqual(columns + 1);
      expect([
        view.from <= from,
        view.from + parts.length * view.step >= Math.min(to, values.length),
      ]).toEqual([true, true]);
    }
  });

  it('go as far as a crash, and say what it was', async () => {
    const scope = await scopeOn('movs r0, #0; nop; ldr r0, [r0]');
    expect([scope.sampleCount, scope.call.crash]).toEqual([2, expect.stringContaining('null pointer')]);
    expect(await scope.step(1, 'instruction', 1)).toBeNull();
  });
});

describe('the scope refuses', () => {
  it('a trace past its limit, without running to the end', async () => {
    await expect(scopeOn('1: b 1b', { limit: 1e12 })).rejects.toThrow(/at most 160,000,000 samples/);
  });

  it('what the experiment does not have', async () => {
    await expect(openScope(job, onAes({ window: '900000:' }))).rejects.toThrow(/window 900000: is empty/);
    const scope = await openScope(job, onAes({ traces: 10 }));
    await expect(scope.trace(10)).rejects.toThrow(/from 0 to 9/);
    await expect(scope.mean(0)).rejects.toThrow(/from 1 to 10/);
    await expect(scope.groupDifference(10)).rejects.toThrow(/not split/);
    await expect(scope.sampleAt(scope.sampleCount)).rejects.toThrow(/A position must be/);
  });

  it('to go on with a mean that is given up, or with anything once its job has ended', async () => {
    const own = pool.startJob();
    const leaving = new AbortController();
    const scope = await scopeOn('bx lr', {}, own);
    const report = (fraction) => fraction > 0 && leaving.abort(new Error('Left.'));
    await expect(scope.mean(1000, { report, signal: leaving.signal })).rejects.toThrow('Left.');
    expect((await scope.sampleAt(0)).execution.instruction).toBe('bx lr');
    own.end();
    await expect(scope.sampleAt(0)).rejects.toThrow(/cancelled/);
  });
});

describe('blame', () => {
  const file = assemble(`
    movs r2, #3; 1: movs r3, #5; ldr r1, [r0]; adds r3, #1; subs r2, #1; bne 1b
    and r3, r1, #0xff; movs r1, #0; bx lr`);
  const settings = { inputs: 'fixed-vs-random', input: '00000000', traces: 400, window: '2:' };
  const experiment = onFirmware(file, ['main(input:4)'], settings);

  it('names the instructions that TVLA finds leaking, and no others', async () => {
    const { t, threshold, position } = await tvla(
      await openDeviceTarget(job, experiment),
      statisticsOn(job),
      1,
    );
    expect(await blame(job, experiment, t, threshold)).toMatchObject([
      { instruction: 'ldr r1, [r0]', function: 'main', count: 3, position, value: t[position] },
      { instruction: 'and r3, r1, #0xff', count: 1 },
    ]);
    expect(await blame(job, experiment, t, Infinity)).toEqual([]);
  });

  it('names single samples in the order asked', async () => {
    const places = await nameSamples(job, experiment, [2, 1e6, 0]);
    expect(places.map((place) => place?.instruction)).toEqual(['adds r3, #1', undefined, 'ldr r1, [r0]']);
  });
});
