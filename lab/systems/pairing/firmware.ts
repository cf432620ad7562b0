// What the devices on pairings have in common.
import { chacha20 } from '@noble/ciphers/chacha.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { UserError } from '../../../common/errors.ts';
import type { Bn, Scheme } from '../../../wasm/crypto/bn/bn.ts';
import { BN254, BN766, type Curve, curveAt, hasPointAt, SEED_BYTES } from '../../../wasm/crypto/bn/curves.ts';
import type { Device } from '../../core/device.ts';
import { loadModule } from '../../platform/binaries.ts';

type Switches = Record<string, string>;

export const BOOLEAN = ['false', 'true'];
export const RANDOM = `random:${SEED_BYTES}`;

export async function openBn(curve: Curve = BN254): Promise<Bn> {
  const { Bn } = await import('../../../wasm/crypto/bn/bn.ts');
  return new Bn(await loadModule(`${curve.build}/core`), curve);
}

/** A key that KEM and receiver share seals one message, so the nonce may be zeros. It also opens it. */
export function seal(key: Uint8Array, message: Uint8Array): Uint8Array {
  return chacha20(sha256(key), new Uint8Array(12), message);
}

/** x, and the top bit, which says that y is odd. */
export function splitPoint(point: Uint8Array): { curve: Curve; x: bigint; sign: bigint } {
  const number = bytesToNumberLE(point);
  const x = BigInt.asUintN(8 * point.length - 1, number);
  return { curve: point.length === BN766.size ? BN766 : BN254, x, sign: number - x };
}

function shapeKey(bytes: Uint8Array): Uint8Array {
  const { curve, x: start, sign } = splitPoint(bytes);
  let x = start % curve.p;
  while (!hasPointAt(curve, x)) x = (x + 1n) % curve.p;
  return numberToBytesLE(x + sign, bytes.length);
}

function checkKey(key: Uint8Array): void {
  const { curve, x } = splitPoint(key);
  if (x < curve.p && hasPointAt(curve, x)) return;
  let why = 'is not on the curve';
  if (x === 0n) why = 'is infinity';
  else if (x >= curve.p) why = 'has an x that is not below p';
  throw new UserError(
    `The key must be a point of G1: x with its lowest byte first, and the top bit set if y is odd. This one ${why}.`,
  );
}

export const ON_BN = { build: (switches) => curveAt(switches).build } satisfies Partial<Device>;

/** The fields of a device whose key is a point of G1. */
export const HOLDS_A_POINT = { ...ON_BN, shapeKey, checkKey, captureCount: 300 } satisfies Partial<Device>;

export const PAIRING_SWITCHES = { randomizeLoop: BOOLEAN, blindPoint: BOOLEAN };

export const PAIRING_FIELDS = {
  randomizeLoop: { label: 'Start Miller’s loop at random' },
  blindPoint: { label: 'Blind the secret point' },
};
export const PAIRING_WORDS = { randomizeLoop: 'random loop', blindPoint: 'blinded point' };

/** The calls before the measured one. */
export function installation(switches: Switches, isShared: boolean): string[] {
  const key = `key:${curveAt(switches).size}`;
  return [
    `pairing_configure(${Number(switches.randomizeLoop === 'true')}, ${Number(switches.blindPoint === 'true')})`,
    isShared ? `install_shares(${key}, once:${SEED_BYTES})` : `install_key(${key})`,
  ];
}

export const PAIRING_WINDOWS: Device['windows'] = () => ({
  start: 'evaluate_line',
  core: 'miller_loop',
  end: 'final_exponentiation',
});

/** The fields of a device that holds two shares, and refreshes them in every call. */
export function refreshedBy(scheme: Scheme): Pick<Device, 'keeps' | 'openRefresher'> {
  return {
    keeps: () => ['shares'],
    async openRefresher(switches) {
      const bn = await openBn(curveAt(switches));
      bn.configure(switches);
      return (kept, random) => kept.map((shares) => bn.refresh(scheme, shares, random));
    },
  };
}

export const isPlayable = ({ kind }: Device): boolean => kind === 'mac' || kind === 'kem';

/** The bits of a point: those of x, and above them whether y is odd. */
export const pointBits = ({ p }: Curve): number => p.toString(2).length + 1;
