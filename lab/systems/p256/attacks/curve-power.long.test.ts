// The power attacks on P-256, against each protection.
import { describe, expect, it } from 'vitest';
import { attackDevice } from '../../../testing/attacks.ts';

const ATTACKS = ['spa', 'spa values', 'point-cpa', 'doubling', 'zero-value'];

/** A device, its switches and its measurement, and the attacks that must break it. All others must fail. */
const CASES = [
  [
    'double-and-add',
    { verifyEvery: 'random', counter: 'true' },
    { model: 'bench' },
    'spa, spa values, point-cpa, zero-value',
  ],
  ['double-and-add', { coordinates: 'jacobian', blindScalar: 'true' }, { cpu: 'm3' }, 'spa, spa values'],
  ['double-and-add', { coordinates: 'affine' }, {}, ATTACKS.join(', ')],
  ['always-add', { coordinates: 'jacobian' }, { model: 'distance' }, 'spa values, point-cpa, zero-value'],
  ['always-add', { coordinates: 'affine', randomizePoint: 'true' }, {}, 'spa values, zero-value'],
  ['always-add', { blindPoint: 'true', verifyEvery: '1' }, { noise: 0 }, 'spa values'],
  [
    'uniform',
    { coordinates: 'jacobian', verifyEvery: '4' },
    { cpu: 'm4', jitter: 8 },
    'spa values, point-cpa, zero-value',
  ],
  [
    'uniform',
    { blindScalar: 'true', blindPoint: 'true', randomizePoint: 'true', counter: 'true' },
    {},
    'spa values',
  ],
  ['double-and-add', {}, { noise: 100 }, ''],
];

const attack = (label, settings, options) => {
  const [name, reads] = label.split(' ');
  return attackDevice(name, settings, { options: { ...options, ...(reads && { reads }) } });
};

describe.each(CASES)('%s with %j and %j', (variant, switches, measurement, winners) => {
  it.each(ATTACKS)('%s', async (label) => {
    const step = await attack(label, { device: `p256/${variant}`, switches, seed: 21, ...measurement });
    const ranks = new Set(step.truth.ranks);
    if (!winners.split(', ').includes(label))
      expect([step.key, step.success, ranks]).toEqual([null, undefined, new Set([1.5])]);
    else if (label === 'zero-value') expect([step.success, ranks]).toEqual([true, new Set([1, 1.5])]);
    else expect([step.key, step.confirmed]).toEqual([step.truth.key, true]);
  });
});

it.each([
  ['always-add', { verifyEvery: '64' }, {}],
  ['always-add', { coordinates: 'jacobian', blindScalar: 'true' }, { model: 'bench' }],
  ['uniform', {}, { key: 'b6d4'.padStart(64, '0') }],
  ['uniform', {}, { key: 'b6d5'.padStart(64, '0') }],
  ['uniform', { verifyEvery: 'random' }, {}],
])('the counter with a branch opens %s with %j to spa', async (variant, switches, settings) => {
  const step = await attack('spa', {
    device: `p256/${variant}`,
    switches: { ...switches, counter: 'index' },
    ...settings,
  });
  expect(step.key).toEqual(step.truth.key);
});

it.each(['2', 'b6d4', 'b6d5', 'b6d6', 'b6d7'])(
  'the uniform key %s is read to its last bit',
  async (short) => {
    for (const [label, options] of [['spa values'], ['point-cpa'], ['zero-value', { reach: 'all' }]]) {
      const step = await attack(label, { device: 'p256/uniform', key: short.padStart(64, '0') }, options);
      expect([label, step.key]).toEqual([label, step.truth.key]);
    }
  },
);

it.each([
  ['spa', { window: '0:300000' }, /window ends before/],
  ['spa', { window: '500000:900000' }, /window starts after/],
  ['point-cpa', { window: '0:1000' }, /shape of a doubling/],
  ['point-cpa', { traces: 2 }, /at least 3/],
  ['point-cpa', { inputs: 'fixed' }, /same in every trace/],
  ['doubling', { traces: 1 }, /ran out/],
  ['zero-value', { traces: 3 }, /ran out after 3/],
])('%s with %j says why it fails', async (name, settings, reason) => {
  expect(await attackDevice(name, { device: 'p256/double-and-add', ...settings })).toMatchObject({
    confirmed: false,
    explanation: expect.stringMatching(reason),
  });
});
