import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { UserError } from '../../../common/errors.ts';
import { BN254 } from '../../../wasm/crypto/bn/curves.ts';
import type { Device } from '../../core/device.ts';
import { ON_BN } from '../pairing/firmware.ts';

const reduced = (bytes: Uint8Array): Uint8Array =>
  numberToBytesLE(bytesToNumberLE(bytes) % BN254.p, BN254.size);

function operation(name: string, routine: string): Omit<Device, 'name' | 'title' | 'summary'> {
  return {
    ...ON_BN,
    protection: null,
    kind: 'field',
    cpu: 'm3',
    switches: {},
    shapeKey: reduced,
    shapeInput: reduced,
    checkKey(key) {
      if (bytesToNumberLE(key) < BN254.p) return;
      throw new UserError(`The key is a number with its lowest byte first, below ${BN254.p.toString(16)}.`);
    },
    calls: () => [`field_${name}(key:32, input:32, out:32)`],
    windows: () => ({ start: routine, core: routine, end: routine }),
  };
}

export const devices: Device[] = [
  {
    ...operation('add', 'add_vartime'),
    name: 'field/add',
    title: 'A sum modulo p',
    summary: 'adds a known number to a secret one, and subtracts p only if it must',
  },
  {
    ...operation('multiply', 'fp_multiply'),
    name: 'field/multiply',
    title: 'A product modulo p',
    summary: 'the pairing’s own product of a secret number and a known one, which on the M3 can end early',
  },
];
