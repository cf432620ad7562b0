import { expect, it } from 'vitest';
import { assemble } from '../../../emulator/testing/gcc.ts';
import { experimentOn } from '../../catalogue.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { onFirmware } from '../../testing/firmware.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';
import { tvla, tvlaSteps } from './tvla.ts';

const test = (experiment, order = 1) =>
  withJob(2, async (job) => tvla(await openDeviceTarget(job, experiment), statisticsOn(job), order));
const on = (source, settings, order, call = 'main(input:4)') => {
  const file = assemble(source);
  return test(onFirmware(file, [call], { inputs: 'fixed-vs-random', input: '00000000', ...settings }), order);
};

it(
  'the threshold passes 4 million samples that ignore the input, where 4.5 would raise false alarms',
  { tags: 'long' },
  async () => {
    const { t, leaks, threshold } = await on('ldr r1, =1333333; 1: subs r1, #1; bne 1b; bx lr', {
      traces: 200,
    });
    expect(t.length).toBeGreaterThan(4e6);
    expect(t.filter((value) => Math.abs(value) > 4.5).length).toBeGreaterThan(10);
    expect([leaks, threshold > 7]).toEqual([false, true]);
  },
);

it('the window of aes/masked starts where its protection does, after the input is loaded', async () => {
  const settings = { device: 'aes/masked', inputs: 'fixed-vs-random', traces: 2000 };
  expect((await test(experimentOn(settings, 'core'))).leaks).toBe(false);
  expect((await test(experimentOn(settings))).leaks).toBe(true);
});

it('under bench, a clean core after a leaky load passes', async () => {
  const source = 'ldr r1, [r0]; mov r2, r1; b core; function core; push {r4}; movs r4, #9; pop {r4}; bx lr';
  expect((await on(source, { model: 'bench', traces: 20_000, window: 'core' })).leaks).toBe(false);
  expect((await on(source, { model: 'bench', traces: 200 })).leaks).toBe(true);
});

it('two shares in one word pass at order 1 and leak at order 2', async () => {
  const source =
    'ldrb r2, [r0]; ldrb r3, [r1]; eors r2, r3; b core; function core; orr r2, r2, r3, lsl #8; bx lr';
  const settings = { window: 'core', noise: 0.5, traces: 4000 };
  expect((await on(source, settings, 1, 'main(input:4, random:1)')).leaks).toBe(false);
  expect(await on(source, settings, 2, 'main(input:4, random:1)')).toMatchObject({
    leaks: true,
    position: 0,
  });
});

it('a time that depends on the input is a leak, though the first trace is the shorter', async () => {
  const result = await on('ldrb r1, [r0]; 1: subs r1, #1; bpl 1b; bx lr', { traces: 500, window: '4:' });
  expect(result.leaks).toBe(true);
  expect(result.t.length).toBeGreaterThan(700);
});

it.each([
  ['one trace', { traces: 1 }, /each group needs at least 5/],
  ['constant samples', { noise: 0, traces: 50 }, /may be constant/],
])('%s gives an explanation and finite numbers', async (_name, settings, explanation) => {
  const result = await on('nop; bx lr', settings);
  expect(result).toMatchObject({ leaks: false, maxT: 0, explanation: expect.stringMatching(explanation) });
  expect(Number.isFinite(result.threshold)).toBe(true);
});

it('in steps, grows towards the result that it gives at once', async () => {
  const experiment = experimentOn({ device: 'aes/plain', inputs: 'fixed-vs-random', traces: 500 }, 'start');
  const steps = [];
  await withJob(1, async (job) => {
    const target = await openDeviceTarget(job, experiment);
    for await (const step of tvlaSteps(target, statisticsOn(job), { order: 1, pace: 'watched' }))
      steps.push(step);
  });
  expect([steps[0].traces, steps[0].leaks, steps.at(-1).leaks]).toEqual([1, false, true]);
  expect(steps.at(-1)).toEqual(await test(experiment));
});

it('a long call that stops where its window ends gives the samples of one that runs on', async () => {
  const settings = { device: 'x448/ladder', model: 'bench', window: 'ladder_step', traces: 6 };
  const [whole, cut] = await withJob(1, async (job) => {
    const target = await openDeviceTarget(job, experimentOn({ ...settings, inputs: 'fixed-vs-random-key' }));
    const first = async (wanted) => (await target.capture({ from: 0, to: 6 }, wanted).next()).value;
    return [await first(), await first({ outputs: false })];
  });
  expect(whole.outputs.length).toBe(6 * 56);
  expect(cut).toEqual({ ...whole, outputs: new Uint8Array() });
});
