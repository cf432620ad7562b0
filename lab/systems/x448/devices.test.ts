import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { functionAddress, symbolValue } from '../../../emulator/firmware/symbols.ts';
import { CPUS } from '../../../emulator/machine.ts';
import {
  clamp,
  CURVE_ORDER,
  elementOf,
  fromElement,
  P,
  randomSize,
  TWIST_ORDER,
  X448,
} from '../../../wasm/crypto/x448/x448.ts';
import { experimentOn, findDevice } from '../../catalogue.ts';
import { loadModule } from '../../platform/binaries.ts';
import {
  encode,
  EVERY_OPTIONS,
  finish,
  hex,
  reference,
  runUntilStop,
  seededBytes,
  switchesOf,
  VECTORS,
} from '../../testing/x448.ts';
import { trueKey } from '../../victim/draws.ts';
import { Rig } from '../../victim/rig.ts';

const DEVICES = ['x448/ladder', 'x448/always-add'];
const ZEROS = '00'.repeat(56);
const LOW_ORDER = [0n, 1n, P - 1n, P, P + 1n].map(encode);
const NON_CANONICAL = [P + 5n, P + 6n, 2n ** 448n - 1n].map(encode);
const EXTREME_KEYS = [new Uint8Array(56), new Uint8Array(56).fill(0xff)];

const x448 = new X448(await loadModule('x448/core'));
const open = (device, switches = {}, settings = {}) =>
  Rig.open(experimentOn({ device, switches, ...settings }));
const read = ({ program }, symbol, size) => program.machine.read(symbolValue(program.firmware, symbol), size);

/** Runs on to the start of a function, `count` times. */
function runTo({ program: { machine, firmware } }, name, count = 1) {
  for (let time = 0; time < count; time++) {
    machine.watch();
    runUntilStop(machine, { instructions: machine.instructions + 1 });
    machine.watch(functionAddress(firmware, name));
    expect(runUntilStop(machine)).toBe('watched');
  }
  machine.watch();
}

/** Overwrites a variable as a function begins for the `count`th time, and lets the call end. */
function faulted(rig, name, count, symbol, bytes) {
  const { program } = rig;
  finish(rig.start(0));
  runTo(rig, name, count);
  program.machine.write(symbolValue(program.firmware, symbol), bytes);
  expect(runUntilStop(program.machine)).toBe('returned');
  const { output, alarm } = rig.conclude({ crash: null });
  return { output: toHex(output), alarm };
}

describe.each(['ladder', 'always_add'])('%s on the host', { tags: 'core' }, (variant) => {
  it.each(EVERY_OPTIONS)('gives RFC 7748’s and node:crypto’s outputs with %j', (options) => {
    const seed = JSON.stringify(options);
    const multiply = (key, input, random = seededBytes(seed + toHex(input), randomSize(options))) =>
      toHex(x448.scalarMultiply(key, input, variant, options, random));
    for (const { key, input, output } of VECTORS) expect(multiply(hex(key), hex(input))).toBe(output);

    // Half of all random inputs are on the twist.
    const inputs = [...NON_CANONICAL, ...['a', 'b', 'c', 'd'].map((name) => seededBytes(seed + name))];
    for (const [index, input] of inputs.entries()) {
      const key = EXTREME_KEYS[index] ?? seededBytes(seed + index);
      expect(multiply(key, input)).toBe(reference(key, input));
    }
    for (const input of LOW_ORDER) expect(multiply(seededBytes(seed), input)).toBe(ZEROS);

    const { key, input, output } = VECTORS[1];
    for (const stuck of [0, 0xff])
      expect(multiply(hex(key), hex(input), new Uint8Array(randomSize(options)).fill(stuck))).toBe(output);
  });
});

/** Each value of each switch meets each value of every other. */
const COVERING = [0, 7, 9, 14, 20, 19, 21].map((index) => switchesOf(EVERY_OPTIONS[index]));

describe.each(DEVICES)('%s on the emulator', (device) => {
  const protectedAll = switchesOf(EVERY_OPTIONS[15]);
  it.each([
    ...COVERING.map((switches) => ['m4', switches]),
    ['m4', { ...protectedAll, field: 'c' }],
    ...CPUS.filter((cpu) => cpu !== 'm4').flatMap((cpu) =>
      [{}, protectedAll].map((switches) => [cpu, switches]),
    ),
  ])('is right, in a time that no key or input changes, on the %s with %j', async (cpu, switches) => {
    const cases = [
      [VECTORS[0].key, hex(VECTORS[0].input)],
      [VECTORS[1].key, hex(VECTORS[1].input)],
      [ZEROS, NON_CANONICAL[0]],
    ];
    const times = new Set();
    for (const [seed, [key, input]] of cases.entries()) {
      const rig = await open(device, switches, { cpu, key, seed });
      const { output, cycles, alarm } = finish(rig.call(0, false, input));
      expect(toHex(output)).toBe(reference(hex(key), input));
      expect(alarm).toBe(false);
      times.add(cycles);
    }
    expect(times.size).toBe(1);
  });

  it('draws a clamped key, whose public key is X448(key, 5)', async () => {
    const key = trueKey(experimentOn({ device }));
    expect(key).toEqual(clamp(key));
    expect(toHex(await findDevice(device).publicKey(key))).toBe(reference(key, encode(5n)));
    const { output } = finish((await open(device)).call(0, false, encode(5n)));
    expect(toHex(output)).toBe(reference(key, encode(5n)));
  });

  it('keeps its state in CCM RAM', async () => {
    const { firmware } = (await open(device)).program;
    for (const symbol of ['accumulator', 'neighbour', 'base_point', 'working_scalar', 'bits_left'])
      expect(symbolValue(firmware, symbol) >>> 16).toBe(0x1000);
  });

  it('gives a multiple by the key’s top bits if its loop is ended early, unless it counts its steps', async () => {
    const step = device === 'x448/ladder' ? 'ladder_step' : 'always_add_step';
    const settings = { inputs: 'fixed', input: VECTORS[0].input, key: '00'.repeat(55) + 'a5' };
    const plain = await open(device, {}, settings);
    const counting = await open(device, { flowCounter: 'true' }, settings);
    const abort = (rig, steps) => faulted(rig, step, steps, 'bits_left', new Uint8Array(4));
    expect(abort(plain, 1)).toEqual({ output: settings.input, alarm: false });
    // 0xa5 * 4 plus the order is a clamped key, with the same effect as the top ten bits.
    const output = reference(encode(CURVE_ORDER + 0xa5n * 4n), hex(settings.input));
    expect(abort(plain, 10)).toEqual({ output, alarm: false });
    for (const steps of [1, 10, 447]) expect(abort(counting, steps)).toEqual({ output: ZEROS, alarm: true });
  });
});

describe('modelled cycles', () => {
  const cyclesOf = async (device, switches) => finish((await open(device, switches)).call(0, false)).cycles;

  it('are within the paper’s figures', async () => {
    expect(await cyclesOf('x448/ladder')).toBeLessThanOrEqual(3_740_000);
    expect(await cyclesOf('x448/always-add')).toBeLessThanOrEqual(5_269_000);
  });

  it('grow by at most 30% with a random point and a 64-bit blind, leaving out the twist test', async () => {
    const switches = { randomizePoint: 'true', blindBits: '64' };
    const twistTest = finish((await open('x448/ladder', switches, { window: 'is_on_twist' })).locate(0));
    const cycles = (await cyclesOf('x448/ladder', switches)) - (twistTest.to - twistTest.from);
    expect(cycles / (await cyclesOf('x448/ladder'))).toBeLessThanOrEqual(1.3);
  });

  it('are more than twice as many with the field in C', async () => {
    expect(await cyclesOf('x448/ladder', { field: 'c' })).toBeGreaterThan(
      2 * (await cyclesOf('x448/ladder')),
    );
  });
});

it.each(['false', 'true'])(
  'the wrapper’s step gives the device’s limbs, with randomizePoint=%s',
  async (randomizePoint) => {
    const rig = await open('x448/ladder', { randomizePoint });
    const pointAt = (symbol) => {
      const limbs = elementOf(read(rig, symbol, 112));
      return { x: limbs.slice(0, 14), z: limbs.slice(14) };
    };
    finish(rig.start(0));
    for (let step = 0; step < 20; step++) {
      runTo(rig, 'ladder_step');
      const predicted = x448.ladderStep(pointAt('accumulator'), pointAt('neighbour'), pointAt('base_point'));
      runTo(rig, 'leaky_swap');
      expect({ doubled: pointAt('accumulator'), added: pointAt('neighbour') }).toEqual(predicted);
    }
  },
);

it.each([
  ['64', 0, CURVE_ORDER],
  ['256', 1, TWIST_ORDER],
])(
  'a %s-bit blind adds a fresh multiple of the right order, for vector %i',
  async (blindBits, vector, order) => {
    const { key, input } = VECTORS[vector];
    const rig = await open('x448/ladder', { blindBits }, { key });
    const blinds = [0, 1].map((index) => {
      finish(rig.call(index, false, hex(input)));
      const added =
        fromElement(elementOf(read(rig, 'working_scalar', 92))) - fromElement(elementOf(clamp(hex(key))));
      expect(added % order).toBe(0n);
      expect(Math.abs((added / order).toString(2).length - Number(blindBits))).toBeLessThan(16);
      return added;
    });
    expect(blinds[0]).not.toBe(blinds[1]);
  },
);

describe('x448/always-add', () => {
  it('survives a fault in its addition exactly when the bit is 0', async () => {
    const { key, input, output } = VECTORS[0];
    const rig = await open('x448/always-add', {}, { key, input, inputs: 'fixed' });
    const bits = Array.from({ length: 8 }, (_, step) => {
      const result = faulted(rig, 'leaky_swap', 2 * step + 1, 'candidate', seededBytes('fault', 4));
      return result.output === output ? '0' : '1';
    });
    expect(bits.join('')).toBe(hex(key)[55].toString(2));
  });

  it('refuses a key that would have it add a point to itself, which the ladder takes', () => {
    const key = encode(CURVE_ORDER + 8n);
    const input = encode(5n);
    expect(toHex(x448.scalarMultiply(key, input, 'always_add'))).not.toBe(reference(key, input));
    expect(() => experimentOn({ device: 'x448/always-add', key: toHex(key) })).toThrow(
      /add a point to itself/,
    );
    expect(toHex(x448.scalarMultiply(key, input, 'ladder'))).toBe(reference(key, input));
  });
});

it.each(DEVICES)(
  '%s refuses every form of a point of low order before its loop, and no other input',
  async (device) => {
    const call = async (input) =>
      finish(
        (
          await open(device, { refuseLowOrder: 'true' }, { input, inputs: 'fixed', key: VECTORS[1].key })
        ).call(0, false),
      );
    for (const input of LOW_ORDER) {
      const { output, alarm, cycles } = await call(toHex(input));
      expect([toHex(output), alarm, cycles < 10_000]).toEqual([ZEROS, true, true]);
    }
    const { output, alarm } = await call(VECTORS[1].input);
    expect([toHex(output), alarm]).toEqual([VECTORS[1].output, false]);
  },
);
