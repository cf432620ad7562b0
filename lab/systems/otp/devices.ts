import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import type { Device } from '../../core/device.ts';
import { interceptAes } from '../aes/devices.ts';
import { SMALL_WIDTH } from './circuits/circuit.ts';
import { bytesFor, evaluatorCall, HOLD_OFFS, SEED_BYTES } from './parameters.ts';

type Switches = Record<string, string>;

/** Enough for each circuit here. */
const ROOM = 512;

/** The sender's value is the key, and the receiver's the input. Each has `width` bits. */
function evaluatorOf(
  circuit: (switches: Switches) => string,
  width: number,
  outputBits: number,
): Omit<Device, 'name' | 'title' | 'summary' | 'kind'> {
  return {
    protection: 'Garbled',
    build: () => 'otp',
    cpu: 'm4',
    switches: {
      reuseGarbling: ['false', 'true'],
      holdOff: [...HOLD_OFFS],
      cacheRegisters: ['true', 'false'],
      memoryLatency: ['0', '100', '1000', '4000'],
    },
    ranges: { memoryLatency: { least: 0, most: 5000 } },
    switchFields: {
      reuseGarbling: { label: 'Reuse one garbling' },
      holdOff: {
        label: 'Hold the outputs back',
        words: { key: 'by one key, as in the paper', 'per-output': 'one by one', none: 'not at all' },
      },
      cacheRegisters: { label: 'Keep labels in registers' },
      memoryLatency: { label: 'Memory’s wait (cycles)' },
      baseline: { label: 'Use the larger baseline circuit' },
    },
    switchWords: {
      reuseGarbling: 'garbling reused',
      'holdOff=none': 'no hold-off',
      'holdOff=per-output': 'hold-off for each output',
      'cacheRegisters=false': 'no caching in registers',
      memoryLatency: 'memory latency #',
      baseline: 'baseline circuit',
    },
    calls: ({ memoryLatency = '0' }) => [
      `otp_set_latency(${memoryLatency})`,
      evaluatorCall(bytesFor(width), bytesFor(outputBits), ROOM),
    ],
    windows: () => ({ start: 'marked_gates', core: 'marked_gates', end: 'decode_output' }),
    oneTime: {
      draws: { key: bytesFor(width), random: SEED_BYTES, once: SEED_BYTES },
      openSender: async (switches) => (await import('./sender.ts')).openSender(circuit(switches), switches),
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
    variant: circuit,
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
