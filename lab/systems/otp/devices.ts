import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import type { Device, Garbler } from '../../core/device.ts';
import { interceptAes } from '../aes/devices.ts';
import { CIRCUITS, SMALL_WIDTH } from './circuits/catalogue.ts';
import type { Circuit } from './circuits/circuit.ts';
import { bytesFor, type Design, designOf, HOLD_OFFS, type HoldOff, openOtp } from './design.ts';
import { evaluatorCall } from './evaluation.ts';
import { Garbling, SEED_BYTES } from './garbling.ts';

type Switches = Record<string, string>;

/** Enough for each circuit here. */
const ROOM = 512;

const designs = new Map<string, Design>();

/** AES takes half a second to compile, so each design is made once. */
function designFor(circuit: string, { cacheRegisters, holdOff }: Switches): Design {
  const name = [circuit, cacheRegisters, holdOff].join();
  const optimizations = { cacheRegisters: cacheRegisters === 'true', reuseMemory: true };
  const design =
    designs.get(name) ?? designOf(CIRCUITS.get(circuit)?.() as Circuit, optimizations, holdOff as HoldOff);
  designs.set(name, design);
  return design;
}

async function openGarbler(circuit: string, switches: Switches): Promise<Garbler> {
  const otp = await openOtp();
  const design = designFor(circuit, switches);
  let last: { name: string; garbling: Garbling } | undefined;
  return ({ key, random, once }) => {
    const seed = switches.reuseGarbling === 'true' ? once : random;
    const name = toHex(key) + toHex(seed);
    if (last?.name !== name) last = { name, garbling: new Garbling(otp, design, key, seed) };
    return last.garbling;
  };
}

/** The sender's value is the key, and the receiver's the input. Each has `width` bits. */
function evaluatorOf(
  circuit: (switches: Switches) => string,
  width: number,
  outputBits: number,
): Omit<Device, 'name' | 'title' | 'summary' | 'kind'> {
  return {
    protection: 'Garbled',
    system: 'otp',
    cpu: 'm4',
    switches: {
      reuseGarbling: ['false', 'true'],
      holdOff: [...HOLD_OFFS],
      cacheRegisters: ['true', 'false'],
    },
    calls: () => [evaluatorCall(bytesFor(width), bytesFor(outputBits), ROOM)],
    windows: () => ({ start: 'marked_gates', core: 'marked_gates', end: 'decode_output' }),
    oneTime: {
      draws: { key: bytesFor(width), random: SEED_BYTES, once: SEED_BYTES },
      open: (switches) => openGarbler(circuit(switches), switches),
    },
  };
}

function small(circuit: string, computes: string, width: number, outputBits: number): Device {
  const most = 2 ** width - 1;
  const shape = (bytes: Uint8Array): Uint8Array => bytes.map((byte) => byte & most);
  const check =
    (role: string) =>
    ([value = 0]: Uint8Array) => {
      if (value > most)
        throw new UserError(
          `The ${role} of otp/${circuit} must be from 00 to ${toHex(Uint8Array.of(most))}.`,
        );
    };
  return {
    ...evaluatorOf(() => circuit, width, outputBits),
    name: `otp/${circuit}`,
    title: `One-time ${circuit}`,
    kind: 'otp-small',
    summary: `a garbled circuit that gives ${computes} once, for the sender’s x and the receiver’s y`,
    shapeKey: shape,
    shapeInput: shape,
    checkKey: check('key'),
    checkInput: check('input'),
  };
}

const aes = evaluatorOf(({ baseline }) => (baseline === 'true' ? 'aes-baseline' : 'aes'), 128, 128);

export const devices: Device[] = [
  {
    ...aes,
    name: 'otp/aes',
    title: 'One-time AES',
    summary: 'evaluates AES-128 as a garbled circuit, which the key’s owner makes anew for each block',
    kind: 'otp-aes',
    switches: { ...aes.switches, baseline: ['false', 'true'] },
    intercept: interceptAes,
  },
  small('gate', 'x AND y', 1, 1),
  small('adder', 'x + y', SMALL_WIDTH, SMALL_WIDTH + 1),
  small('comparator', 'x > y', SMALL_WIDTH, 1),
];
