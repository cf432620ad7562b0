import { describe, expect, it } from 'vitest';
import { CPUS } from '../../../../emulator/machine.ts';
import { assemble } from '../../../../emulator/testing/gcc.ts';
import { hypothesisFor, MODEL_NAMES } from '../../../../emulator/tracing/models.ts';
import { experimentOn } from '../../../catalogue.ts';
import { CHANCE_RANK, markGuesses } from '../../../techniques/marks.ts';
import { rowsOf, targetOf } from '../../../testing/arrays.ts';
import { onFirmware } from '../../../testing/firmware.ts';
import { lastStep } from '../../../testing/scenarios.ts';
import { openDeviceTarget } from '../../../victim/device-target.ts';
import { trueKey } from '../../../victim/draws.ts';
import { withJob } from '../../../workers/pool.ts';

const attack = (experiment, how) =>
  withJob(2, async (job) =>
    lastStep('cpa', await openDeviceTarget(job, experiment), job, {
      hypothesis: hypothesisFor(experiment.model),
      ...how,
    }),
  );
const attackRows = (...arrays) => withJob(1, async (job) => lastStep('cpa', await targetOf(...arrays), job));

describe.each(CPUS)('on the %s', (cpu) => {
  it.each(MODEL_NAMES)(
    'recovers and confirms the key of aes/plain under %s, and reads the message',
    async (model) => {
      const experiment = experimentOn({ device: 'aes/plain', cpu, model, seed: 7, traces: 10_000 }, 'start');
      const { key, confirmed, message, traces } = await attack(experiment, { pace: 'enough' });
      expect({ key, confirmed }).toEqual({ key: trueKey(experiment), confirmed: true });
      expect(new TextDecoder().decode(message)).toMatch(/^The cipher was never broken/);
      expect(traces).toBeLessThan(10_000);
    },
  );
});

it(
  'at 10,000 traces under weight with noise 2, breaks aes/plain and leaves the key of aes/masked at chance',
  { tags: 'long' },
  async () => {
    const ranks = { 'aes/plain': [], 'aes/masked': [] };
    for (const seed of [1, 2, 3, 4]) {
      for (const device of Object.keys(ranks)) {
        const experiment = experimentOn({ device, seed, model: 'weight', noise: 2, traces: 10_000 }, 'start');
        const step = await attack(experiment);
        const { parts, confirmed } = step;
        expect([confirmed, parts.some(({ standsOut }) => standsOut)]).toEqual([
          device === 'aes/plain',
          device === 'aes/plain',
        ]);
        ranks[device].push(...markGuesses(trueKey(experiment), step).ranks);
      }
    }
    expect(new Set(ranks['aes/plain'])).toEqual(new Set([1]));
    // A uniform rank has a standard deviation of 73.9, so the mean of 64 has one of 9.2.
    expect(Math.abs(ranks['aes/masked'].reduce((sum, rank) => sum + rank) / 64 - CHANCE_RANK)).toBeLessThan(
      3 * 9.2,
    );
  },
);

it('is given no key, seed or device randomness', async () => {
  const experiment = experimentOn({ device: 'aes/masked', traces: 1 });
  await withJob(1, async (job) => {
    const target = await openDeviceTarget(job, experiment);
    expect(Object.keys(target).sort()).toEqual([
      'capture',
      'cycles',
      'hasGroups',
      'inputSize',
      'intercept',
      'label',
      'outputSize',
      'publicKey',
      'sampleCount',
      'scale',
      'secondDevice',
      'session',
      'token',
      'traceCount',
      'verifier',
    ]);
    for await (const batch of target.capture({ from: 0, to: 1 })) {
      expect(Object.keys(batch).sort()).toEqual([
        'count',
        'groups',
        'inputs',
        'lengths',
        'outputs',
        'samples',
        'width',
      ]);
    }
  });
});

describe('on changed traces', async () => {
  const experiment = experimentOn({ device: 'aes/plain', traces: 300 }, 'start');
  const { samples, inputs, outputs } = await withJob(1, async (job) =>
    rowsOf(await openDeviceTarget(job, experiment)),
  );

  it('floats within 0.5 of zero, and of either sign, give the same key and scores as the integers', async () => {
    const whole = await attackRows(samples, inputs, outputs);
    const small = await attackRows(
      samples.map((row) => row.map((sample) => sample / -8000)),
      inputs,
      outputs,
    );
    expect([whole.key, small.key]).toEqual([trueKey(experiment), trueKey(experiment)]);
    for (const [guess, score] of whole.parts[3].heights.entries())
      expect(small.parts[3].heights[guess]).toBeCloseTo(-score, 9);
  });

  it('without outputs, finds the key and does not call it confirmed', async () => {
    expect(await attackRows(samples, inputs)).toMatchObject({
      key: trueKey(experiment),
      confirmed: false,
      explanation: expect.stringContaining('no outputs'),
    });
  });

  it('with the wrong outputs, does not call it confirmed', async () => {
    expect(await attackRows(samples, inputs, inputs)).toMatchObject({
      confirmed: false,
      explanation: expect.stringContaining('does not give'),
    });
  });

  it.each([
    ['constant inputs', () => [samples, inputs.map(() => inputs[0]), outputs], /nothing to correlate/],
    ['constant samples', () => [samples.map(() => samples[0]), inputs, outputs], /nothing to correlate/],
    [
      'one constant input byte',
      () => [samples, inputs.map((row) => row.with(5, 0)), outputs],
      /Input byte 5 never changed/,
    ],
    ['one trace', () => [samples, inputs, outputs].map((rows) => rows.slice(0, 1)), /at least 3/],
  ])('%s give an explanation, no NaN and no key', async (_name, arrays, explanation) => {
    const step = await attackRows(...arrays());
    expect(step).toMatchObject({
      key: null,
      confirmed: false,
      explanation: expect.stringMatching(explanation),
    });
    expect(step.parts.flatMap(({ heights }) => [...heights]).every(Number.isFinite)).toBe(true);
  });

  it('without inputs, says what it needs', async () => {
    await expect(attackRows(samples)).rejects.toThrow(/needs the 16 input bytes/);
  });
});

it('shows and explains that a linear prediction ties a key byte with its complement', async () => {
  const mixer = assemble(`
    push {r4, lr}
    .irp word, 0, 4, 8, 12; ldr r2, [r0, #\\word]; ldr r3, [r1, #\\word]; eors r2, r3; str r2, [r0, #\\word]; .endr
    bl reread; pop {r4, pc}
    function reread; .rept 16; ldrb r2, [r0], #1; .endr; bx lr`);
  const experiment = onFirmware(mixer, ['main(input:16, key:16)'], { window: 'reread', traces: 2000 });
  const { parts, explanation, findings } = await attack(
    experiment,
    { options: { intermediate: 'xor' } },
    mixer,
  );
  expect(parts.map(({ leaders }) => leaders)).toEqual(
    [...trueKey(experiment)].map((byte) => [byte, byte ^ 0xff]),
  );
  expect(explanation).toMatch(/16 of the 16 bytes several guesses tie.*complement/);
  expect(findings[0].guess).toMatch(/^\w\w or \w\w$/);
});

it('refuses a window too long for its memory, and suggests one', async () => {
  const long = assemble('movw r1, #20000; 1: subs r1, #1; bne 1b; bx lr');
  await expect(attack(onFirmware(long, ['main(input:16)']), {}, long)).rejects.toThrow(
    /1 GiB.*such as 0:32744/,
  );
});
