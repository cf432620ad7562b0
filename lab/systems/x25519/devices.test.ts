import { bytesToNumberLE } from '@noble/curves/utils.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { X25519 } from '../../../wasm/crypto/ecc/x25519/x25519.ts';
import { experimentOn, findDevice } from '../../catalogue.ts';
import { loadModule } from '../../platform/binaries.ts';
import { finish } from '../../testing/routines.ts';
import { bytesOf, LOW_ORDER, ORDER, P, reference, ZEROS } from '../../testing/x25519.ts';
import { Rig } from '../../victim/rig.ts';

/** RFC 7748, section 5.2. The second input is on the twist. */
const VECTORS = [
  {
    key: 'a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4',
    input: 'e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c',
    output: 'c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552',
  },
  {
    key: '4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d',
    input: 'e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493',
    output: '95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957',
  },
];
const BASE = bytesOf(9n);

/** The least and the greatest, two patterns, and those that take the ladder through the neutral point. */
const EDGE_KEYS = [
  ...[0n, 2n ** 256n - 1n, 2n ** 256n / 3n, (2n ** 256n / 3n) * 2n],
  ...[4n * ORDER - 4n, 4n * ORDER + 4n, 5n * ORDER - 1n, 6n * ORDER + 2n, 7n * ORDER - 3n],
].map(bytesOf);

/** The base point: as it is, not reduced, and with the bit that is ignored. Then a generator of the whole curve. */
const EDGE_INPUTS = [9n, P + 9n, 2n ** 255n + 9n, 6n].map(bytesOf);

/** A function that makes one call. */
async function open(device, switches = {}, settings = {}) {
  const rig = await Rig.open(experimentOn({ device, switches, ...settings }));
  return (index, input) => {
    const result = finish(rig.call(index, false, input));
    return { ...result, key: rig.draws.key, output: toHex(result.output) };
  };
}

describe.each(CPUS)('on the %s', (cpu) => {
  it.each(VECTORS)('the plain ladder gives RFC 7748’s $output', async ({ key, input, output }) => {
    const call = await open('x25519/ladder', {}, { cpu, key });
    expect(call(0, fromHex(input, ''))).toMatchObject({ output, alarm: false });
  });

  it.each([
    ['x25519/ladder', {}],
    ['x25519/checked', { counter: 'true' }],
  ])('%s %o matches node:crypto, in a time that no key or input changes', async (device, switches) => {
    const times = new Set();
    for (const key of [null, ...EDGE_KEYS.slice(0, 2).map(toHex)]) {
      const {
        key: installed,
        input,
        output,
        alarm,
        cycles,
      } = (await open(device, switches, { cpu, key }))(times.size);
      expect({ output, alarm }).toEqual({ output: reference(installed, input), alarm: false });
      times.add(cycles);
    }
    expect(times.size).toBe(1);
  });
});

it.each([
  ...['0', '2', '7', '128', '512', 'ends', 'random'].map((verifyEvery) => ({ verifyEvery, counter: 'true' })),
  ...['weight', 'index'].flatMap((counter) => [{ counter }, { counter, verifyEvery: '0' }]),
  ...['stop', 'erase', 'recompute'].map((onAlarm) => ({ onAlarm, counter: 'true' })),
])('%o matches node:crypto, with no false alarm', async (switches) => {
  const call = await open('x25519/checked', switches, { seed: JSON.stringify(switches).length });
  for (let index = 0; index < 2; index++) {
    const { key, input, output, alarm } = call(index);
    expect({ output, alarm }).toEqual({ output: reference(key, input), alarm: false });
  }
});

it.each(EDGE_KEYS.map(toHex))('the key %s raises no false alarm', async (key) => {
  const call = await open('x25519/checked', { counter: 'true' }, { key });
  for (const input of key === ZEROS ? EDGE_INPUTS : [BASE])
    expect(call(0, input)).toMatchObject({ output: reference(fromHex(key, ''), input), alarm: false });
});

describe('an input on the twist, or of low order', () => {
  const TWIST = [fromHex(VECTORS[1].input, ''), bytesOf(2n)];

  it('goes through the plain ladder', async () => {
    const call = await open('x25519/ladder');
    for (const input of LOW_ORDER) expect(call(0, input)).toMatchObject({ output: ZEROS, alarm: false });
  });

  it.each(['1', '16', 'ends', 'random'])('is refused under verifyEvery=%s', async (verifyEvery) => {
    const call = await open('x25519/checked', { verifyEvery, onAlarm: 'stop' });
    for (const input of [...TWIST, ...LOW_ORDER])
      expect(call(0, input)).toMatchObject({ output: ZEROS, alarm: true });
  });

  it('is refused before the ladder has let it meet the key', async () => {
    const call = await open('x25519/checked', { verifyEvery: 'ends', onAlarm: 'stop' });
    const whole = call(0, BASE).cycles;
    for (const input of [...TWIST, ...LOW_ORDER]) expect(call(0, input).cycles).toBeLessThan(whole / 5);
  });

  it('is answered, when carrying on, with a point that does not depend on the key', async () => {
    const calls = await Promise.all(VECTORS.map(({ key }) => open('x25519/checked', {}, { key })));
    const first = calls[0](0, TWIST[0]);
    const otherKey = calls[1](0, TWIST[0]);
    const next = calls[0](1, TWIST[0]);
    expect(first).toMatchObject({ output: otherKey.output, alarm: true });
    expect(next.output).not.toBe(first.output);
    // 5 ORDER - 1 is a clamped key, and negates just the points of prime order.
    const point = fromHex(first.output, '');
    expect(reference(bytesOf(5n * ORDER - 1n), point)).toBe(first.output);
  });
});

describe('in modelled cycles on the M0', () => {
  const cyclesOf = async (device, switches) => (await open(device, switches))(0).cycles;

  it('the plain ladder takes at most 6 million', async () => {
    expect(await cyclesOf('x25519/ladder')).toBeLessThanOrEqual(6e6);
  });

  it.each([
    ['1', 0.75],
    ['ends', 0.03],
  ])('verifyEvery=%s adds at most %f, leaving out the twist test', async (verifyEvery, most) => {
    const settings = { device: 'x25519/checked', switches: { verifyEvery }, window: 'x25519_test_twist' };
    const twist = finish((await Rig.open(experimentOn(settings))).locate(0));
    const checked = (await cyclesOf(settings.device, settings.switches)) - (twist.to - twist.from);
    const added = checked / (await cyclesOf('x25519/ladder')) - 1;
    expect(added).toBeGreaterThan(0);
    expect(added).toBeLessThanOrEqual(most);
  });
});

describe('the descriptor', () => {
  const { shapeKey, publicKey } = findDevice('x25519/ladder');

  it('clamps a drawn key', () => {
    expect(bytesToNumberLE(shapeKey(new Uint8Array(32)))).toBe(2n ** 254n);
    expect(bytesToNumberLE(shapeKey(new Uint8Array(32).fill(255)))).toBe(2n ** 255n - 8n);
  });

  it('gives the public key', async () => {
    const key = fromHex(VECTORS[0].key, '');
    expect(toHex(await publicKey(key))).toBe(reference(key, BASE));
  });

  it.each(['0', '1', 'ends'])('has a window that is the loop, under verifyEvery=%s', async (verifyEvery) => {
    const experiment = experimentOn({ device: 'x25519/ladder', switches: { verifyEvery } }, 'core');
    const rig = await Rig.open(experiment);
    const { from, to } = finish(rig.locate(0));
    expect((to - from) / finish(rig.call(0, false)).cycles).toBeGreaterThan(0.8);
  });
});

describe('the build for the host', { tags: 'core' }, async () => {
  const x25519 = new X25519(await loadModule('ecc/core'));

  it('gives RFC 7748’s result after 1,000 iterations', () => {
    let key = BASE;
    let input = BASE;
    for (let count = 0; count < 1000; count++) [key, input] = [x25519.multiply(key, input), key];
    expect(toHex(key)).toBe('684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51');
  });

  it('matches node:crypto on any bytes', () => {
    const bytes = fc.noBias(fc.uint8Array({ minLength: 32, maxLength: 32 }));
    const matches = fc.property(bytes, bytes, (key, input) => {
      expect(toHex(x25519.multiply(key, input))).toBe(reference(key, input));
    });
    const examples = EDGE_KEYS.flatMap((key) => EDGE_INPUTS.map((input) => [key, input]));
    fc.assert(matches, { seed: 1, numRuns: 150, examples });
  });
});
