import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../../common/hex.ts';
import { symbolValue } from '../../../emulator/firmware/symbols.ts';
import { runCall } from '../../../emulator/tracing/recorder.ts';
import { experimentOn } from '../../catalogue.ts';
import { debugRig } from '../../testing/attacks.ts';
import { finish } from '../../testing/routines.ts';
import { bytesOf, ORDER, reference, ZEROS } from '../../testing/x25519.ts';
import { Injector } from '../../victim/injector.ts';
import { Rig } from '../../victim/rig.ts';

/** Its bits alternate, and the odd ones are set. */
const KEY = 'aa'.repeat(32);

async function open(switches, device = 'x25519/checked') {
  const rig = await Rig.open(experimentOn({ device, switches, key: KEY }));
  const injector = new Injector(rig);
  const arrivals = {};
  const { input } = rig.draws.forCall(0);
  const right = reference(rig.draws.key, input);
  const judge = (ending) => {
    const output = ending.output && toHex(ending.output);
    const outcomes = ending.alarm ? ['recovered', 'caught'] : ['harmless', 'missed'];
    return { ...ending, output, outcome: ending.crash ?? outcomes[Number(output !== right)] };
  };
  /** The first instruction of that call of the function. */
  const at = (name, count = 0) => {
    arrivals[name] ??= finish(debugRig(rig, [name], 600)).arrivals[name];
    return arrivals[name].at(count).instruction;
  };
  const fire = (faults, kept) => judge(finish(injector.fireAll([{ call: 0, shot: 0, faults, kept }]))[0]);
  const strike = (effect, ...when) => fire([effect].flat().map((each) => `${each}@i:${at(...when)}`));

  /** For what no single fault does: reorders X1, Z1, X2 and Z2. */
  function rearrange(order, ...when) {
    const { machine, firmware } = rig.program;
    const instructions = at(...when);
    const points = symbolValue(firmware, 'ladder_points');
    finish(rig.start(0));
    machine.watch();
    while (machine.run({ instructions }) === 'paused');
    const coordinates = order.map((from) => machine.read(points + 32 * from, 32));
    for (const [to, bytes] of coordinates.entries()) machine.write(points + 32 * to, bytes);
    return judge(rig.conclude(finish(runCall(rig.program, 1e8))));
  }
  return { at, fire, strike, rearrange };
}

const flip = (symbol, bit) => `flip:${symbol}+${bit >> 3}/1:${bit & 7}`;
const PAIR = 'ladder_checked_pair';

describe('checked at every step', async () => {
  const { at, strike, rearrange } = await open({ onAlarm: 'stop' });

  function expectCaughtInStep(step, result) {
    expect(result).toMatchObject({ outcome: 'caught', output: ZEROS });
    expect(result.instructions).toBeLessThan(at(PAIR, step + 1) + 5000);
  }

  it('a flipped bit of either point, or of the base, is caught in the same step', () => {
    const draws = fc.tuple(fc.integer({ min: 1, max: 126 }), fc.integer({ min: 0, max: 1279 }));
    for (const [step, bit] of fc
      .sample(fc.noBias(draws), { seed: 1, numRuns: 40 })
      .sort(([a], [b]) => a - b)) {
      const effect = bit < 1024 ? flip('ladder_points', bit) : flip('ladder_base', bit - 1024);
      expectCaughtInStep(step, strike(effect, PAIR, step));
    }
  });

  it.each([
    ...[0, 32, 64, 96].flatMap((offset) =>
      ['random', 'zero'].map((kind) => `${kind}:ladder_points+${offset}/32`),
    ),
    ...['zero:ladder_points/64', 'zero:ladder_points+64/64', 'zero:ladder_points/128', 'zero:ladder_base/32'],
  ])('so is %s', (effect) => {
    expectCaughtInStep(5, strike(effect, PAIR, 5));
  });

  it.each([
    ['T3', flip('ladder_points', 9), 'ladder_double', 2 + 5],
    ['T4', flip('ladder_points', 800), 'ladder_double', 2 + 5],
    ['T5', flip('ladder_witness', 300), 'ladder_step', 2 * 5 + 1],
    ['T6', flip('ladder_points', 600), 'ladder_predict', 5],
    ['T7', flip('ladder_points', 400), 'ladder_predict', 5],
    ['T8', flip('ladder_prediction', 77), 'ladder_compare', 5],
    ['the whole witness', 'zero:ladder_witness/64', 'ladder_compare', 5],
  ])('so is a fault in %s within a step', (_, effect, ...when) => {
    expectCaughtInStep(5, strike(effect, ...when));
  });

  it('so are T2 made equal to T1, and X exchanged with Z', () => {
    expectCaughtInStep(5, rearrange([0, 1, 0, 1], PAIR, 5));
    expectCaughtInStep(5, rearrange([1, 0, 2, 3], PAIR, 5));
  });

  it('before the first step a flip is caught, unless it only rescales the neutral point', () => {
    const outcomes = [7, 263, 519, 775].map((bit) => strike(flip('ladder_points', bit), PAIR, 0).outcome);
    expect(outcomes).toEqual(['harmless', 'caught', 'caught', 'caught']);
  });

  it.each([
    [flip('ladder_points', 7), 'ladder_finish'],
    [flip('ladder_points', 900), 'ladder_finish'],
    ['zero:ladder_points/64', 'ladder_finish'],
    ['zero:ladder_points+64/64', 'ladder_finish'],
    ['flip:r1:2', 'f25519_invert'],
    [flip('x25519_result', 100), 'x25519_test_result'],
  ])('after the last step, %s at %s is caught', (effect, name) => {
    expect(strike(effect, name).outcome).toBe('caught');
  });

  it('a base that changes between loading and the ladder is caught, even if it is on the curve', () => {
    for (let bit = 0; bit < 6; bit++)
      expect(strike(flip('ladder_base', bit), 'ladder_start').outcome).toBe('caught');
  });

  it('exchanged points, a wrong swap and a flipped key bit are missed, as each leaves a true multiple', () => {
    expect(rearrange([2, 3, 0, 1], PAIR, 100).outcome).toBe('missed');
    expect(strike(flip('ladder_previous_bit', 0), PAIR, 100).outcome).toBe('missed');
    expect(strike(flip('ladder_scalar', 20), PAIR, 100).outcome).toBe('missed');
  });
});

it.each([['0', 'missed'], ...['16', 'ends', 'random'].map((verifyEvery) => [verifyEvery, 'caught'])])(
  'under verifyEvery=%s a faulted point is %s, in whichever step',
  async (verifyEvery, outcome) => {
    const { strike } = await open({ verifyEvery, onAlarm: 'stop' });
    for (const step of [40, 41, 42, 43, -4])
      for (const bit of [5, 1000])
        expect(strike(flip('ladder_points', bit), 'ladder_step', step).outcome).toBe(outcome);
  },
);

describe.each(['x25519/ladder', 'x25519/checked'])('the counters of %s', (device) => {
  const flips = (...bits) => bits.map((bit) => flip('ladder_scalar', bit));

  it.each([
    ['false', 'missed', 'missed', 'missed'],
    ['weight', 'caught', 'missed', 'caught'],
    ['index', 'caught', 'caught', 'missed'],
    ['true', 'caught', 'caught', 'caught'],
  ])(
    'counter=%s: one flip is %s, two opposite ones %s, and three whose positions cancel %s',
    async (counter, ...expected) => {
      const { strike } = await open({ counter, onAlarm: 'stop' }, device);
      // Bits 10 and 20 weigh 11 and 21, and go up. Bit 31 weighs 32, and goes down.
      const results = [flips(0), flips(10, 11), flips(10, 20, 31)].map((each) =>
        strike(each, 'ladder_step', 200),
      );
      expect(results.map(({ outcome }) => outcome)).toEqual(expected);
    },
  );

  it('the split counter sees a wrong swap, and a fault in either copy of the key', async () => {
    const { strike } = await open({ counter: 'true', onAlarm: 'stop' }, device);
    expect(strike(flip('x25519_stored_key', 99), 'x25519_multiply').outcome).toBe('caught');
    for (const count of [200, 201, -1])
      expect(strike('flip:ladder_previous_bit:0', 'ladder_step', count).outcome).toBe('caught');
    expect(strike(flip('ladder_scalar', 3), 'ladder_step', 200).outcome).toBe('caught');
  });

  it('no counter sees a bit forced to the value that it has', async () => {
    const { strike } = await open({ counter: 'true', onAlarm: 'stop' }, device);
    const outcomes = [10, 11].map((bit) => strike(`set:ladder_scalar:${bit}`, 'ladder_step', 200).outcome);
    expect(outcomes).toEqual(['caught', 'harmless']);
  });
});

describe('on an alarm', () => {
  const FAULT = flip('ladder_points', 39);
  const isOfPrimeOrder = (output) => reference(bytesOf(5n * ORDER - 1n), fromHex(output, '')) === output;

  it('carry-on runs to the end, and gives a point that tells nothing of the fault', async () => {
    const { at, strike } = await open({});
    const results = [strike(FAULT, PAIR, 3), strike(FAULT, PAIR, 127), strike(FAULT, 'ladder_finish')];
    for (const { outcome, output, instructions } of results) {
      expect({ outcome, output }).toEqual({ outcome: 'caught', output: results[0].output });
      expect(instructions).toBeGreaterThan(at('x25519_release'));
    }
    expect(isOfPrimeOrder(results[0].output)).toBe(true);
  });

  it('carry-on uses no more of the key', async () => {
    const scalars = [];
    for (const key of [KEY, '55'.repeat(32)]) {
      const rig = await Rig.open(experimentOn({ device: 'x25519/checked', key }));
      const { instruction } = finish(debugRig(rig, [PAIR], 4)).arrivals[PAIR][3];
      finish(rig.call(0, false, undefined, [`${FAULT}@i:${instruction}`]));
      const { machine, firmware } = rig.program;
      scalars.push(toHex(machine.read(symbolValue(firmware, 'ladder_scalar'), 32)));
    }
    expect(scalars[0]).toBe(scalars[1]);
    expect(scalars[0]).not.toBe(ZEROS);
  });

  it('erase gives zeros, and so does every later call', async () => {
    const { strike, fire } = await open({ onAlarm: 'erase', counter: 'true' });
    expect(fire([], fire([]).kept).outcome).toBe('harmless');
    const { output, kept } = strike(FAULT, PAIR, 3);
    expect(output).toBe(ZEROS);
    expect(kept.map(toHex)).toEqual([ZEROS, '00'.repeat(16)]);
    expect(fire([], kept).output).toBe(ZEROS);
  });

  it('recompute gives the right answer after a passing fault, and zeros after a lasting one', async () => {
    const { strike } = await open({ onAlarm: 'recompute', counter: 'true', verifyEvery: 'ends' });
    expect(strike(FAULT, 'ladder_step', 9).outcome).toBe('recovered');
    expect(strike(flip('ladder_scalar', 9), 'ladder_step', 9).outcome).toBe('recovered');
    const lasting = strike(flip('x25519_stored_key', 9), 'x25519_multiply');
    expect(lasting).toMatchObject({ outcome: 'caught', output: ZEROS });
  });
});
