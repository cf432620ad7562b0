// Each attack against each variant: it ends, with the key exactly where it should.
import { describe, expect, it } from 'vitest';
import { attackDevice, experimentFor } from '../../../testing/attacks.ts';
import { openDeviceTarget } from '../../../victim/device-target.ts';
import { withJob } from '../../../workers/pool.ts';

const BOOLEAN = ['false', 'true'];

/** Each mix of the protections against power. The device and the flow counter take turns among them. */
const VARIANTS = BOOLEAN.flatMap((randomizePoint) =>
  ['0', '64', '256'].flatMap((blindBits) =>
    BOOLEAN.map((maskedSwap) => ({ randomizePoint, blindBits, maskedSwap })),
  ),
).map((switches, index) => ({
  device: index % 4 === 1 || index % 4 === 2 ? 'x448/always-add' : 'x448/ladder',
  switches: { ...switches, flowCounter: String(index % 5 === 1) },
  seed: 100 + index,
}));

const isOff = (...values) => values.every((value) => value === 'false' || value === '0');

const ATTACKS = [
  ['ladder-cpa', { correlate: 'across' }, (set) => isOff(set.randomizePoint, set.blindBits)],
  ['ladder-cpa', { correlate: 'within' }, (set) => isOff(set.randomizePoint)],
  ['swap', { read: 'one-trace' }, (set) => isOff(set.maskedSwap)],
  ['swap', { read: 'averaged' }, (set) => isOff(set.maskedSwap, set.blindBits)],
  ['swap', { read: 'operands' }, () => true],
  ['loop-abort', {}, (set) => isOff(set.flowCounter, set.blindBits)],
];

async function expectOutcome(name, settings, options, wins) {
  const { key, confirmed, truth, progress } = await attackDevice(name, settings, { options });
  expect({ key, confirmed, progress }).toEqual({
    key: wins ? truth.key : null,
    confirmed: wins,
    progress: 1,
  });
}

describe.each(ATTACKS)('%s %o', (name, options, wins) => {
  it.each(VARIANTS)('on $device with $switches', (settings) =>
    expectOutcome(name, settings, options, wins(settings.switches)),
  );

  it.each([{ cpu: 'm3' }, { switches: { field: 'c' } }])('wins with %o', (settings) =>
    expectOutcome(name, { device: 'x448/ladder', ...settings }, options, true),
  );
});

it.each(ATTACKS)('under the bench model, %s %o wins unless it matches operands', (name, options) =>
  expectOutcome(name, { device: 'x448/ladder', model: 'bench' }, options, options.read !== 'operands'),
);

describe.each(['one-trace', 'averaged', 'operands'])('swap, %s', (read) => {
  it.each([
    { device: 'x25519/ladder', switches: { counter: 'true' } },
    { device: 'x25519/ladder', switches: { counter: 'index', verifyEvery: 'ends' } },
    { device: 'x25519/checked', switches: { onAlarm: 'erase' } },
    { device: 'x25519/checked', switches: { verifyEvery: '16', counter: 'weight' } },
    { device: 'x25519/checked', switches: { verifyEvery: 'random' } },
  ])('wins on $device with $switches', (settings) => expectOutcome('swap', settings, { read }, true));
});

it('the buses of the bench model give away the masked swap to single samples', () =>
  expectOutcome(
    'swap',
    { device: 'x448/ladder', switches: { maskedSwap: 'true' }, model: 'bench' },
    {},
    true,
  ));

it('ladder-cpa adds traces as the noise demands', async () => {
  const { confirmed, traces } = await attackDevice('ladder-cpa', { device: 'x448/ladder', noise: 16 });
  expect([confirmed, traces > 5]).toEqual([true, true]);
});

it('the flow counter misses a fault in the arithmetic, and a second fault that skips its comparison', () =>
  withJob(1, async (job) => {
    const settings = { device: 'x448/ladder', switches: { flowCounter: 'true' } };
    const target = await openDeviceTarget(job, experimentFor('loop-abort', settings));
    const input = new Uint8Array(56).fill(5, 0, 1);
    const { arrivals } = await target.secondDevice.debug({
      key: input,
      input,
      functions: ['ladder_step', 'check_flow'],
    });
    const [eighth, last, check] = [
      arrivals.ladder_step[7],
      arrivals.ladder_step.at(-1),
      arrivals.check_flow[0],
    ].map(({ instruction }) => instruction);
    const abort = `zero:bits_left@i:${eighth}`;
    const shots = [
      [abort],
      [abort, `skip@i:${eighth + check - last - 1}`],
      [`flip:accumulator:0@i:${eighth}`],
    ];
    const outputs = [];
    for await (const { output } of (await target.session()).inject(
      shots.map((faults) => ({ input, faults })),
    ))
      outputs.push(output);
    expect(outputs.map((output) => output.some(Boolean))).toEqual([false, true, true]);
    expect(outputs).not.toContainEqual(target.publicKey);
  }));
