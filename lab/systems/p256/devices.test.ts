import { createECDH } from 'node:crypto';
import { invert, mod } from '@noble/curves/abstract/modular.js';
import { p256 } from '@noble/curves/nist.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { experimentOn, findDevice } from '../../catalogue.ts';
import { callsOf } from '../../core/experiment.ts';
import { debugRig } from '../../testing/attacks.ts';
import {
  finish,
  hexOf,
  multipleOf,
  multiplyOnHost,
  numberOf,
  openRig,
  ORDER,
  P256_DEVICES,
  pointOf,
  PRIME,
  turnsOf,
  variableOf,
  ZEROS,
} from '../../testing/p256.ts';

const VARIANTS = ['double-and-add', 'always-add', 'uniform'];
const SYSTEMS = ['projective', 'jacobian'];
const BLINDINGS = ['blindScalar', 'blindPoint', 'randomizePoint'];
const CHECKED = { verifyEvery: '1', counter: 'true' };
const EVERYTHING = { ...CHECKED, ...Object.fromEntries(BLINDINGS.map((name) => [name, 'true'])) };
const FORMS = VARIANTS.flatMap((variant) => SYSTEMS.map((coordinates) => [variant, coordinates]));

/** 7 bits, of which 4 are ones. */
const SHORT_KEY = hexOf(0b1011001n);

async function expectRightOnHost(settings) {
  const { key, input, output } = await multiplyOnHost(settings);
  expect(output, JSON.stringify(settings)).toBe(multipleOf(input, key));
}

describe('the build for the host', { tags: 'core' }, () => {
  it.each(P256_DEVICES)('of $name matches noble under any switches', async ({ name, switches }) => {
    const choices = Object.entries(switches).map(([each, values]) => [each, fc.constantFrom(...values)]);
    const settings = fc.record({ switches: fc.record(Object.fromEntries(choices)), seed: fc.nat() });
    const matches = fc.asyncProperty(settings, (each) => expectRightOnHost({ device: name, ...each }));
    await fc.assert(matches, { seed: 1, numRuns: 30 });
  });

  it.each(FORMS)('of %s, %s, takes edge scalars without a false alarm', async (variant, coordinates) => {
    const long = [2n ** 64n, 2n ** 128n - 1n, 2n ** 255n, (ORDER - 1n) / 2n, (ORDER + 1n) / 2n];
    long.push(ORDER - 2n, ORDER - 1n);
    const run = (key, switches) =>
      expectRightOnHost({
        device: `p256/${variant}`,
        switches: { coordinates, ...switches },
        key: hexOf(key),
      });
    for (const key of [1n, 2n, 3n, 4n, 0xffn, 2n ** 31n, 2n ** 32n, ...long])
      await run(key, { ...EVERYTHING, blindScalar: 'false', blindPoint: String(key % 2n === 1n) });
    for (const key of long) await run(key, EVERYTHING);
  });
});

describe.each(CPUS)('on the %s', (cpu) => {
  it.each(FORMS)(
    '%s, %s, matches node:crypto and noble, bare and protected',
    async (variant, coordinates) => {
      for (const switches of [{}, EVERYTHING]) {
        const rig = await openRig(variant, { coordinates, ...switches }, { cpu });
        const { input, output } = finish(rig.call(0, false));
        const exchange = createECDH('prime256v1');
        exchange.setPrivateKey(rig.draws.key);
        expect(toHex(output.subarray(0, 32))).toBe(toHex(exchange.computeSecret(Uint8Array.of(4, ...input))));
        expect(toHex(output)).toBe(multipleOf(input, numberOf(rig.draws.key)));
        expect(variableOf(rig, 'alarm_raised')).toBe(0n);
      }
    },
  );

  describe.each(SYSTEMS)('in %s coordinates', (coordinates) => {
    const trails = async (variant, name, switches) => {
      const rig = await openRig(variant, { coordinates, ...switches }, { cpu, key: SHORT_KEY });
      const turns = turnsOf(rig, name);
      return { turns: turns.length, kinds: new Set(turns.map(({ trail }) => trail.join())).size };
    };

    // The last turn is left out, as it ends the loop.
    it.each([{}, CHECKED])(
      'DBL+V, ADD and all between them run the same addresses in the same cycles: %o',
      async (switches) => {
        expect(await trails('uniform', 'uniform_block', switches)).toEqual({ turns: 6 + 3 - 1, kinds: 1 });
      },
    );

    it('so does each step of always-add, but not of double-and-add', async () => {
      expect(await trails('always-add', 'point_double', CHECKED)).toEqual({ turns: 5, kinds: 1 });
      expect(await trails('double-and-add', 'point_double', CHECKED)).toEqual({ turns: 5, kinds: 2 });
    });
  });
});

it.each(['double-and-add', 'always-add'])(
  '%s in affine coordinates begins each step with Z = 1',
  async (variant) => {
    const rig = await openRig(variant, { coordinates: 'affine' }, { key: SHORT_KEY });
    const { input, output } = finish(rig.call(0, false));
    expect(toHex(output)).toBe(multipleOf(input, BigInt(`0x${SHORT_KEY}`)));
    const { from } = turnsOf(rig, 'point_double')[3];
    const { x, y } = pointOf(input).multiplyUnsafe(0b1011n);
    expect(stateAt(rig, 0, from, 'running_point', 96)).toBe((1n << 512n) | (y << 256n) | x);
  },
);

function stateAt(rig, index, cycles, name, size) {
  finish(rig.start(index));
  while (rig.program.machine.run({ cycles }) === 'paused');
  return variableOf(rig, name, size);
}

describe('verification', () => {
  /** 48 steps follow the top bit, and 12 of them add. */
  const KEY = 0x1_1111_1111_1111n;

  async function checksOf(variant, verifyEvery, settings) {
    const rig = await openRig(variant, { verifyEvery }, { key: hexOf(KEY), ...settings });
    const names = ['verify_input', 'verify_result', 'point_double', 'point_verify'];
    const { arrivals } = finish(debugRig(rig, names, Infinity));
    const stepOf = ({ cycle }) => arrivals.point_double.filter((each) => each.cycle < cycle).length;
    const ends = arrivals.verify_input.length + arrivals.verify_result.length;
    return { ends, steps: arrivals.point_verify.map(stepOf) };
  }

  it.each([
    ['0', 0, []],
    ['ends', 2, []],
    ['13', 2, [13, 26, 39]],
    ['1', 2, Array.from({ length: 48 }, (_, index) => index + 1)],
  ])('under verifyEvery=%s runs when it should', async (verifyEvery, ends, steps) => {
    for (const variant of ['double-and-add', 'always-add'])
      expect(await checksOf(variant, verifyEvery)).toEqual({ ends, steps });
  });

  it('at random takes about one step in 8, by the device’s random numbers and not by its key', async () => {
    const runs = await Promise.all([1, 2, 3, 4].map((seed) => checksOf('always-add', 'random', { seed })));
    expect(new Set(runs.map(({ steps }) => steps.join())).size).toBe(4);
    // The standard deviation is 4.6.
    expect(Math.abs(runs.flatMap(({ steps }) => steps).length - (4 * 48) / 8)).toBeLessThan(12);
    expect(await checksOf('always-add', 'random', { key: hexOf(2n ** 49n - 1n) })).toEqual(runs[0]);
  });
});

describe('a point on another curve', { tags: 'core' }, () => {
  /** The chord-and-tangent rule, which has no use for b either. */
  function multiply(base, scalar) {
    const add = ([x1, y1], [x2, y2]) => {
      const slope =
        x1 === x2 ? (3n * x1 ** 2n - 3n) * invert(2n * y1, PRIME) : (y2 - y1) * invert(x2 - x1, PRIME);
      const x = mod(slope ** 2n - x1 - x2, PRIME);
      return [x, mod(slope * (x1 - x) - y1, PRIME)];
    };
    const step = (point, bit) => (bit === '1' ? add(add(point, point), base) : add(point, point));
    return scalar.toString(2).split('').slice(1).reduce(step, base);
  }

  const POINTS = [
    [0n, 3n],
    [-2n, 12n],
    [1n, 4n],
  ].map(([b, x]) => [x, p256.Point.Fp.sqrt(x ** 3n - 3n * x + b)]);

  it.each(FORMS)('is multiplied there by %s, %s, unless it verifies', async (variant, coordinates) => {
    for (const point of POINTS) {
      const run = (switches) =>
        multiplyOnHost({
          device: `p256/${variant}`,
          switches: { coordinates, ...switches },
          input: hexOf(...point),
          inputs: 'fixed',
        });
      const { key, output } = await run({ verifyEvery: '0' });
      expect(output).toBe(hexOf(...multiply(point, key)));
      for (const verifyEvery of ['1', '512', 'ends', 'random'])
        expect((await run({ verifyEvery, onAlarm: 'stop' })).output).toBe(ZEROS);
    }
  });

  it('and an x of p or more is reduced, or refused by verification', async () => {
    const { x, y } = p256.Point.fromHex(`02${hexOf(0n)}`);
    const run = (verifyEvery, input) =>
      multiplyOnHost({
        device: 'p256/uniform',
        switches: { verifyEvery, onAlarm: 'stop' },
        input,
        inputs: 'fixed',
      });
    const { key, input, output } = await run('1', hexOf(x, y));
    expect(output).toBe(multipleOf(input, key));
    expect((await run('0', hexOf(x + PRIME, y))).output).toBe(output);
    expect((await run('1', hexOf(x + PRIME, y))).output).toBe(ZEROS);
  });
});

describe('each randomisation', () => {
  it.each(FORMS)(
    'by itself makes the running point of %s, %s, differ from call to call',
    async (variant, coordinates) => {
      for (const name of [null, ...BLINDINGS]) {
        const switches = { coordinates, ...(name && { [name]: 'true' }) };
        const rig = await openRig(variant, switches, { inputs: 'fixed', key: hexOf(2n ** 32n - 5n) });
        const cycles = finish(rig.locate(0)).from + 600_000;
        const [first, second] = [0, 1].map((index) => stateAt(rig, index, cycles, 'running_point', 32));
        expect(first === second, name).toBe(name === null);
      }
    },
  );

  it('of the scalar adds a multiple of n, and leaves no bit biased', async () => {
    const rig = await openRig('always-add', { blindScalar: 'true' }, { inputs: 'fixed' });
    const { from } = finish(rig.locate(0));
    const scalars = Array.from({ length: 1000 }, (_, index) =>
      stateAt(rig, index, from, 'working_scalar', 44),
    );
    expect(new Set(scalars.map((scalar) => scalar % ORDER))).toEqual(new Set([numberOf(rig.draws.key)]));
    for (let bit = 0n; bit < 352n; bit++) {
      const ones = scalars.filter((scalar) => (scalar >> bit) & 1n).length;
      expect(Math.abs(ones - 500), `bit ${bit}`).toBeLessThan(70);
    }
  });
});

it(
  'a blinded key of 2 bits meets an exception of the addition in about one call in 4, and gives zeros',
  { tags: 'core' },
  async () => {
    let failures = 0;
    for (let seed = 0; seed < 60; seed++) {
      const settings = {
        device: 'p256/double-and-add',
        switches: { blindScalar: 'true' },
        key: hexOf(3n),
        seed,
      };
      const { input, output } = await multiplyOnHost(settings);
      expect([multipleOf(input, 3n), ZEROS]).toContain(output);
      failures += Number(output === ZEROS);
    }
    // The standard deviation is 3.4.
    expect(Math.abs(failures - 15)).toBeLessThan(9);
  },
);

describe('the descriptor', () => {
  const device = findDevice('p256/uniform');

  it.each([0n, ORDER, 2n ** 256n - 1n])('refuses the key %s', (key) => {
    expect(() => experimentOn({ device: device.name, key: hexOf(key) })).toThrow(/at least 1 and below/);
  });

  it.each([0, 255])('makes a key and a point even of bytes that are all %i', (byte) => {
    expect(() => device.checkKey(device.shapeKey(new Uint8Array(32).fill(byte)))).not.toThrow();
    expect(() => pointOf(device.shapeInput(new Uint8Array(64).fill(byte)))).not.toThrow();
  });

  it('gives node:crypto’s public key', async () => {
    const exchange = createECDH('prime256v1');
    exchange.setPrivateKey(SHORT_KEY, 'hex');
    expect(`04${toHex(await device.publicKey(fromHex(SHORT_KEY, '')))}`).toBe(exchange.getPublicKey('hex'));
  });

  it.each([
    [{ verifyEvery: '0' }, 'number'],
    [{ onAlarm: 'stop', counter: 'weight' }, 'number'],
    [{}, 'random'],
    [{ onAlarm: 'stop', counter: 'true' }, 'random'],
    [{ onAlarm: 'stop', verifyEvery: 'random' }, 'random'],
    [{ verifyEvery: '0', blindPoint: 'true' }, 'random'],
  ])('draws random numbers only where they are needed: %o', (switches, kind) => {
    expect(callsOf(experimentOn({ device: device.name, switches })).at(-1).args[2].kind).toBe(kind);
  });
});
