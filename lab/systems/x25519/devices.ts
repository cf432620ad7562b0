import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { SIZE, X25519 } from '../../../wasm/crypto/ecc/x25519/x25519.ts';
import type { Device } from '../../core/device.ts';
import { loadModule } from '../../platform/binaries.ts';
import { cubic } from '../curves/affine.ts';
import { type CurveDevice, lowOrderInputs } from '../curves/curve.ts';
import {
  PROTECTION_FIELDS,
  PROTECTION_RANGES,
  PROTECTION_WORDS,
  protectionCalls,
  protectionsNeedRandom,
  protectionSwitches,
} from '../curves/protections.ts';
import { X25519_FIRMWARE } from './curve.ts';

const { curve, base } = X25519_FIRMWARE;
const PRIME = curve.prime;

/** Euler's criterion: whether the curve's cubic is a square at x. */
export const isOnCurve = (x: bigint): boolean => pow(cubic(curve, x), (PRIME - 1n) / 2n, PRIME) === 1n;

const common = {
  kind: 'x25519',
  curve: X25519_FIRMWARE,
  switchFields: PROTECTION_FIELDS,
  switchWords: PROTECTION_WORDS,
  build: () => 'ecc',
  cpu: 'm0',
  ranges: PROTECTION_RANGES,
  captureCount: 1,
  shapeKey: (bytes) => numberToBytesLE((bytesToNumberLE(bytes) & (2n ** 254n - 8n)) | (2n ** 254n), SIZE),
  shapeInput(bytes) {
    let x = bytesToNumberLE(bytes) % PRIME;
    while (!isOnCurve(x)) x = (x + 1n) % PRIME;
    return numberToBytesLE(x, SIZE);
  },
  invalidInputs(valid) {
    let x = bytesToNumberLE(valid);
    while (isOnCurve(x)) x = (x + 1n) % PRIME;
    return { 'a point of the twist': numberToBytesLE(x, SIZE), ...lowOrderInputs(X25519_FIRMWARE) };
  },
  calls: (switches) => [
    ...protectionCalls(switches),
    'x25519_set_key(key:32)',
    `x25519_multiply(input:32, out:32, ${protectionsNeedRandom(switches) ? 'random:72' : 0})`,
  ],
  windows({ verifyEvery }) {
    const loop = verifyEvery === '0' || verifyEvery === 'ends' ? 'ladder_plain_loop' : 'ladder_checked_loop';
    return { start: loop, core: loop, end: 'x25519_to_affine' };
  },
  keeps: ({ onAlarm }) => (onAlarm === 'erase' ? ['x25519_stored_key', 'x25519_reference'] : []),
  publicKey: async (key) =>
    new X25519(await loadModule('ecc/core')).multiply(key, X25519_FIRMWARE.encode(base)),
} satisfies Partial<CurveDevice>;

export const devices: Device[] = [
  {
    ...common,
    name: 'x25519/ladder',
    title: 'X25519 ladder',
    summary: 'the Montgomery ladder of RFC 7748, with the same work for every key bit',
    protection: null,
    switches: protectionSwitches('0'),
  },
  {
    ...common,
    name: 'x25519/checked',
    title: 'Checked X25519 ladder',
    summary: 'a ladder that tests its input, and checks its points after every two key bits',
    protection: 'Point verification',
    switches: protectionSwitches('1'),
  },
];
