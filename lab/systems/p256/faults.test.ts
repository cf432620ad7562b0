import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { symbolValue } from '../../../emulator/firmware/symbols.ts';
import { debugRig } from '../../testing/attacks.ts';
import {
  finish,
  hexOf,
  multipleOf,
  openRig,
  ORDER,
  pointOf,
  turnsOf,
  variableOf,
  ZEROS,
} from '../../testing/p256.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';

const VARIANTS = ['double-and-add', 'always-add', 'uniform'];

/** Short, so that a call is. */
const KEY = 0b10110010n;

/** `strike` takes faults without their moment, which is `cycle`, or else the start of the loop. */
async function aimAt(variant, switches, key = KEY) {
  const rig = await openRig(variant, { onAlarm: 'stop', ...switches }, { key: hexOf(key), inputs: 'fixed' });
  const loop = finish(rig.locate(0));
  const clean = finish(rig.call(0, false));
  function strike(effects, { cycle = loop.from, index = 0 } = {}) {
    const faults = [effects].flat().map((effect) => `${effect}@c:${cycle}`);
    const { output, alarm, cycles } = finish(rig.call(index, false, undefined, faults));
    return { output: toHex(output), alarm, cycles };
  }
  const gives = (scalar) => ({ output: multipleOf(clean.input, scalar), alarm: false });
  return { rig, loop, clean, strike, gives };
}

const CAUGHT = { output: ZEROS, alarm: true };

describe.each(VARIANTS)('%s', (variant) => {
  it.each(['projective', 'jacobian'])(
    'verification in %s coordinates catches faults in points and parameters',
    async (coordinates) => {
      const bare = await aimAt(variant, { coordinates, verifyEvery: '0' });
      const effects = ['flip:running_point+4:7', 'flip:base_point+36:0', 'zero:running_point/96'];
      if (variant !== 'uniform') effects.push('flip:curve_minus_a:2');
      const early = ({ rig }) => ({
        cycle: turnsOf(rig, variant === 'uniform' ? 'uniform_block' : 'point_double')[0].from,
      });
      const moment = early(bare);
      for (const effect of effects) {
        const { output, alarm } = bare.strike(effect, moment);
        expect({ right: output === bare.gives(KEY).output, alarm }, effect).toEqual({
          right: false,
          alarm: false,
        });
      }
      expect(bare.strike('flip:curve_b:0')).toMatchObject(bare.gives(KEY));

      for (const verifyEvery of ['1', 'ends']) {
        const checked = await aimAt(variant, { coordinates, verifyEvery });
        const moment = early(checked);
        for (const effect of [...effects, 'flip:curve_b:0'])
          expect(checked.strike(effect, moment), effect).toMatchObject(CAUGHT);
        expect(checked.strike('flip:running_point:0', { cycle: checked.loop.to })).toMatchObject(CAUGHT);
      }
    },
  );

  it('the more often it verifies, the sooner it stops', async () => {
    const times = [];
    for (const verifyEvery of ['1', '8', 'ends']) {
      const { strike, loop } = await aimAt(variant, { verifyEvery }, 2n ** 24n - 1n);
      times.push(strike('flip:base_point:0').cycles - loop.from);
    }
    expect(times[0]).toBeLessThan(times[1] - 50_000);
    expect(times[1]).toBeLessThan(times[2] - 50_000);
  });

  it('verification misses a flip of any key bit, leading zeros too', async () => {
    const { strike, gives } = await aimAt(variant, { verifyEvery: '1' });
    for (const bit of [0, 4, 7, 20])
      expect(strike(`flip:working_scalar:${bit}`)).toMatchObject(gives(KEY ^ (1n << BigInt(bit))));
  });

  it.each(['true', 'weight', 'index'])(
    'counter=%s catches one flip, and two opposite ones unless it is weight',
    async (counter) => {
      const { strike, gives } = await aimAt(variant, { counter });
      for (const bit of [0, 7, 20]) expect(strike(`flip:working_scalar:${bit}`)).toMatchObject(CAUGHT);
      expect(strike('flip:stored_key:1', { cycle: 0 })).toMatchObject(CAUGHT);
      expect(strike(['flip:working_scalar:1', 'flip:working_scalar:3'])).toMatchObject(
        counter === 'weight' ? gives(KEY ^ 0b1010n) : CAUGHT,
      );
      expect(strike('set:working_scalar:1')).toMatchObject(gives(KEY));
    },
  );
});

describe('with every check on, nothing notices', () => {
  const CHECKS = { verifyEvery: '1', counter: 'true' };

  it('flips whose weights cancel: 1 + 7 = 3 + 5', async () => {
    const { strike, gives } = await aimAt('uniform', CHECKS, 0b11000001n);
    const flips = [0, 6, 2, 4].map((bit) => `flip:working_scalar:${bit}`);
    expect(strike(flips)).toMatchObject(gives(0b10010100n));
    expect(strike(flips.slice(1))).toMatchObject(CAUGHT);
  });

  it('a change of sign, which leaves the point on the curve', async () => {
    const { rig, strike, gives } = await aimAt('uniform', CHECKS, 0b101n);
    // Y is Y1 - Y2 in the last row. With r1 and r2 exchanged, the first doubling gives -2P.
    const { cycle, registers } = finish(debugRig(rig, ['field_subtract'], 20)).arrivals.field_subtract.find(
      ({ registers }) => registers[0] === symbolValue(rig.program.firmware, 'row_values') + 28 * 32,
    );
    const differing = [...Array(32).keys()].filter((bit) => ((registers[1] ^ registers[2]) >> bit) & 1);
    const flips = differing.flatMap((bit) => [`flip:r1:${bit}`, `flip:r2:${bit}`]);
    expect(strike(flips, { cycle })).toMatchObject(gives(ORDER - 3n));
  });
});

it('the counter catches a fault in the stored key or the blinded scalar', async () => {
  const { strike } = await aimAt('uniform', { counter: 'true', blindScalar: 'true' }, 2n ** 200n);
  expect(strike('flip:stored_key:1', { cycle: 0 })).toMatchObject(CAUGHT);
  expect(strike('flip:working_scalar+40:1')).toMatchObject(CAUGHT);
});

it.each([
  ['true', [0, 0, 0, 0, 0, 0]],
  ['weight', [0, 0, 0, 0, 0, 0]],
  ['index', [0, 1, 1, 0, 0, 1]],
])('with counter=%s, the steps of always-add that take longer are %j', async (counter, longer) => {
  const rig = await openRig('always-add', { counter }, { key: hexOf(KEY) });
  const times = turnsOf(rig, 'point_double').map(({ from, to }) => to - from);
  expect(times.map((time) => Number(time > Math.min(...times)))).toEqual(longer);
});

it('a fault in the sum of always-add is safe exactly for a 0, even under verification', async () => {
  const { rig, strike } = await aimAt('always-add', { verifyEvery: '1' });
  const alarms = turnsOf(rig, 'point_select').map(({ from }) =>
    Number(strike('flip:point_sum:3', { cycle: from }).alarm),
  );
  expect(alarms).toEqual([0, 1, 1, 0, 0, 1]);
});

it.each([
  ['projective', 29],
  ['jacobian', 27],
])('no row of the %s DBL+V or ADD is dead', async (coordinates, rowCount) => {
  const { rig, strike } = await aimAt('uniform', { coordinates }, 0b110n);
  const operations = ['field_add', 'field_subtract', 'field_multiply', 'field_copy'];
  const starts = turnsOf(rig, ...operations).map(({ from }) => from);
  const blocks = turnsOf(rig, 'uniform_block');
  expect(blocks).toHaveLength(2);
  for (const block of blocks) {
    // A row is complete when the next operation starts.
    const ends = starts.filter((from) => from > block.from).slice(1);
    for (let row = 0; row < rowCount; row++)
      expect(strike(`flip:row_values+${32 * row}:9`, { cycle: ends[row] }), `row ${row + 1}`).toMatchObject(
        CAUGHT,
      );
  }
});

describe('after an alarm', () => {
  const FLIP = 'flip:base_point:0';

  it.each([
    ['in the loop', ({ loop }) => [FLIP, loop.from]],
    ['after the last step', ({ loop }) => ['flip:running_point:0', loop.to]],
  ])('%s, carry-on gives a fresh point on the curve, and no sooner', async (_, aim) => {
    const target = await aimAt('always-add', { verifyEvery: '1', onAlarm: 'carry-on' });
    const [effect, cycle] = aim(target);
    const results = [0, 1].map((index) => target.strike(effect, { cycle, index }));
    for (const { output, alarm, cycles } of results) {
      expect(alarm).toBe(true);
      expect(() => pointOf(Buffer.from(output, 'hex'))).not.toThrow();
      expect(cycles).toBeGreaterThan(target.clean.cycles);
    }
    expect(new Set([...results, target.gives(KEY)].map(({ output }) => output)).size).toBe(3);
  });

  it('carry-on goes on without the key', async () => {
    const { rig, strike } = await aimAt('uniform', { onAlarm: 'carry-on' });
    strike(FLIP);
    expect(variableOf(rig, 'working_scalar', 32)).toBeGreaterThan(2n ** 200n);
    expect(variableOf(rig, 'bits_done')).toBe(256n);
  });

  it.each([FLIP, 'flip:curve_minus_a:2', 'flip:curve_b:2', 'flip:working_scalar:2'])(
    'recompute mends %s',
    async (effect) => {
      const { strike, gives } = await aimAt('double-and-add', {
        verifyEvery: '1',
        counter: 'true',
        onAlarm: 'recompute',
      });
      expect(strike(effect)).toMatchObject({ ...gives(KEY), alarm: true });
    },
  );

  it('recompute gives up on a fault that lasts', async () => {
    const { strike, clean } = await aimAt('uniform', { counter: 'true', onAlarm: 'recompute' });
    const result = strike('flip:stored_key:0', { cycle: 0 });
    expect(result).toMatchObject(CAUGHT);
    expect(Math.round(result.cycles / clean.cycles)).toBe(2);
  });

  it.each([
    [{ onAlarm: 'stop' }, false],
    [{ onAlarm: 'erase' }, true],
    [{ onAlarm: 'erase', blindScalar: 'true', blindPoint: 'true' }, true],
  ])('under %o, that later calls give zeros is %s', async (switches, erased) => {
    const { rig, clean, loop } = await aimAt('uniform', switches, 2n ** 70n + 1n);
    const outputs = await withJob(1, async (job) => {
      const session = await (await openDeviceTarget(job, rig.experiment)).session();
      const shots = [[], [`${FLIP}@c:${loop.from}`], []].map((faults) => ({ input: clean.input, faults }));
      const seen = [];
      for await (const { output } of session.inject(shots)) seen.push(toHex(output));
      return seen;
    });
    const right = multipleOf(clean.input, 2n ** 70n + 1n);
    expect(outputs).toEqual([right, ZEROS, erased ? ZEROS : right]);
  });
});
