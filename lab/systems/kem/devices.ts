import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { itemAt } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { BN254 } from '../../../wasm/crypto/bn/curves.ts';
import type { Device, Intercept } from '../../core/device.ts';
import {
  HOLDS_A_POINT,
  installation,
  ON_BN,
  openBn,
  PAIRING_FIELDS,
  PAIRING_SWITCHES,
  PAIRING_WINDOWS,
  PAIRING_WORDS,
  RANDOM,
  refreshedBy,
  seal,
} from '../pairing/firmware.ts';

const MESSAGE = 'Nobody solved a discrete logarithm. The multiplier gave the point away.';

async function publicKey(key: Uint8Array): Promise<Uint8Array> {
  return (await openBn()).publish(key) ?? new Uint8Array();
}

/** The KEM's ciphertext stands where a nonce would. */
async function intercept(key: Uint8Array, nonce: Uint8Array): Promise<Intercept> {
  const sent = (await openBn()).encapsulate(await publicKey(key), sha256(nonce));
  if (!sent) throw new Error('The public key was refused.');
  return { nonce: sent.ciphertext, ciphertext: seal(sent.key, new TextEncoder().encode(MESSAGE)) };
}

function receiver(
  variant: 'plain' | 'beg' | 'plus',
): Omit<Device, 'name' | 'title' | 'summary' | 'protection'> {
  return {
    ...HOLDS_A_POINT,
    ...(variant !== 'plain' && refreshedBy(variant)),
    kind: 'kem',
    variant,
    switchFields: PAIRING_FIELDS,
    switchWords: PAIRING_WORDS,
    cpu: 'm3',
    switches: PAIRING_SWITCHES,
    calls: (switches) => [
      ...installation(switches, variant !== 'plain'),
      `kem_${variant}(input:64, out:384, ${RANDOM})`,
    ],
    windows: PAIRING_WINDOWS,
    shortWindow: 'evaluate_line',
    async openSender() {
      const bn = await openBn();
      return (bytes) => bn.ciphertext(bytes);
    },
    invalidInputs: (valid) => ({
      'a ciphertext with one bit changed': valid.with(0, itemAt(valid, 0) ^ 1),
      'a ciphertext of zeros': valid.map(() => 0),
    }),
    publicKey,
    intercept,
  };
}

const pointOf = async (x: Uint8Array): Promise<Uint8Array> =>
  (await openBn()).multiplyGenerator(bytesToNumberLE(x)).point;

export const devices: Device[] = [
  {
    ...receiver('plain'),
    name: 'kem/plain',
    title: 'Bilinear ElGamal',
    summary: 'decapsulates a key by pairing a secret point with the ciphertext',
    protection: null,
  },
  {
    ...receiver('beg'),
    name: 'kem/beg',
    title: 'BEG-KEM',
    summary: 'the same from two shares, refreshed before each use by a random multiple of the generator',
    protection: 'Refreshed shares',
  },
  {
    ...receiver('plus'),
    name: 'kem/beg-plus',
    title: 'BEG-KEM+',
    summary: 'the same, refreshed by an encoding, so that there is no scalar to leak',
    protection: 'Refreshed shares',
  },
  {
    ...ON_BN,
    name: 'kem/keygen',
    title: 'The KEM’s key generation',
    summary: 'splits the scalar x into two shares, and gives the public key',
    protection: null,
    kind: 'kem-keygen',
    cpu: 'm3',
    switches: {},
    captureCount: 1,
    shapeKey: (bytes) => numberToBytesLE(1n + (bytesToNumberLE(bytes) % (BN254.q - 1n)), BN254.size),
    checkKey(key) {
      if (bytesToNumberLE(key) > 0n && bytesToNumberLE(key) < BN254.q) return;
      throw new UserError(
        `The key is x, with its lowest byte first, from 1 to below ${BN254.q.toString(16)}.`,
      );
    },
    calls: () => [`kem_generate(key:32, out:384, ${RANDOM})`],
    windows: () => ({ start: 'make_shares', core: 'make_shares', end: 'g1_to_affine' }),
    publicKey: async (x) => publicKey(await pointOf(x)),
    intercept: async (x, nonce) => intercept(await pointOf(x), nonce),
  },
  {
    ...HOLDS_A_POINT,
    name: 'kem/sender',
    title: 'The KEM’s encapsulation',
    summary: 'gives a ciphertext and then its key. Of the receiver’s key it keeps only the public one',
    protection: null,
    kind: 'kem-sender',
    cpu: 'm3',
    switches: {},
    captureCount: 1,
    calls: () => [
      'kem_publish(key:32, buf:published:384)',
      'install_public_key(buf:published:384)',
      `kem_encapsulate(out:64, out:384, ${RANDOM})`,
    ],
    windows: () => ({ start: 'g2_multiply_vartime', core: 'g2_multiply_vartime', end: 'gt_power_vartime' }),
  },
];
