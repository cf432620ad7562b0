// point-cpa, doubling and zero-value. curve-power.long.test.ts takes them through every switch.
import { describe, expect, it } from 'vitest';
import { expectMistake, workspace } from '../../../../cli/testing/command.ts';
import { attackDevice } from '../../../testing/attacks.ts';

const NO_BIT = new Set([1.5]);
/** Short, so that an affine call is quick. */
const SHORT_KEY = 'b6d4e39a1c57'.padStart(64, '0');

const { leaklab, json } = workspace();

describe('point-cpa', () => {
  it(
    'recovers the key of the uniform device, with the wrong guesses in the noise band',
    { tags: 'long' },
    async () => {
      const { key, confirmed, truth, evidence } = await attackDevice('point-cpa', { device: 'p256/uniform' });
      expect([key, confirmed]).toEqual([truth.key, true]);
      const [{ x, y, classes, threshold }] = evidence;
      expect(x.length).toBeGreaterThan(480);
      expect([...y].map((score) => score > threshold)).toEqual(
        [...x].map((bit, at) => truth.targets[bit] === classes[at]),
      );
    },
  );

  it.each([
    ['blindScalar', /scalar differs from call to call/],
    ['randomizePoint', /do not follow from the input/],
  ])('is stopped by %s, and says how', { tags: 'long' }, async (name, reason) => {
    const step = await attackDevice('point-cpa', {
      device: 'p256/double-and-add',
      switches: { [name]: 'true' },
    });
    expect(step).toMatchObject({ key: null, traces: 8, explanation: expect.stringMatching(reason) });
    expect(new Set(step.truth.ranks)).toEqual(NO_BIT);
  });
});

it('doubling sees a collision for each 0 of an affine device', async () => {
  const settings = { device: 'p256/always-add', switches: { coordinates: 'affine' }, key: SHORT_KEY };
  const { key, truth, findings, traces } = await attackDevice('doubling', settings);
  const zeros = BigInt(`0x${SHORT_KEY}`).toString(2).slice(0, -1).replaceAll('1', '').length;
  expect([key, traces, findings[0].collisions]).toEqual([truth.key, 2, zeros]);
});

describe('zero-value', () => {
  it('reads 32 bits through random coordinates, and does not call them confirmed', async () => {
    const step = await attackDevice('zero-value', {
      device: 'p256/uniform',
      switches: { randomizePoint: 'true' },
    });
    expect(step).toMatchObject({ key: null, confirmed: false, success: true });
    expect(step.truth.ranks.slice(-32)).toEqual(Array(32).fill(1));
    expect(step.truth.ranks).not.toContain(2);
  });

  it('gives up on a blinded point after five calls', async () => {
    const step = await attackDevice('zero-value', {
      device: 'p256/uniform',
      switches: { blindPoint: 'true' },
    });
    expect([step.success, step.traces, new Set(step.truth.ranks)]).toEqual([undefined, 5, NO_BIT]);
  });
});

it('a file serves point-cpa, but not the attacks that choose their points', { tags: 'long' }, () => {
  json(`capture p256/always-add --key ${SHORT_KEY} --traces 4 --out four.npz`);
  expect(json('attack point-cpa four.npz')).toMatchObject({ key: SHORT_KEY, confirmed: true });
  expectMistake(leaklab('attack doubling four.npz'), /needs a device/);
});
