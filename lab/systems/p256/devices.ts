import { mod, pow } from '@noble/curves/abstract/modular.js';
import { UserError } from '../../../common/errors.ts';
import { fromHex, toHex } from '../../../common/hex.ts';
import type { Device } from '../../core/device.ts';
import type { CurveDevice } from '../curves/curve.ts';
import {
  PROTECTION_RANGES,
  PROTECTION_WORDS,
  protectionCalls,
  protectionsNeedRandom,
  protectionSwitches,
} from '../curves/protections.ts';
import { P256, P256_FIRMWARE, P256_SCALARS } from './curve.ts';

const { prime: PRIME, b: B } = P256;
const ORDER = P256_SCALARS.order;

/** As in p256.h. */
const COORDINATES = ['projective', 'jacobian', 'affine'];
const BLINDINGS = ['blindScalar', 'blindPoint', 'randomizePoint'];
const RANDOM_BYTES = 132;

const toNumber = (bytes: Uint8Array): bigint => BigInt(`0x${toHex(bytes)}`);
const toBytes = (...numbers: bigint[]): Uint8Array =>
  fromHex(numbers.map((number) => number.toString(16).padStart(64, '0')).join(''), 'A number');

/** The first point from the x that the first half gives. The last bit picks y or -y. */
function shapeInput(bytes: Uint8Array): Uint8Array {
  for (let x = toNumber(bytes.subarray(0, 32)) % PRIME; ; x = (x + 1n) % PRIME) {
    const cubic = mod(x ** 3n - 3n * x + B, PRIME);
    const y = pow(cubic, (PRIME + 1n) / 4n, PRIME);
    if (y ** 2n % PRIME === cubic) return toBytes(x, toNumber(bytes) & 1n ? PRIME - y : y);
  }
}

function checkKey(key: Uint8Array): void {
  const scalar = toNumber(key);
  if (scalar === 0n || scalar >= ORDER)
    throw new UserError(`A P-256 key must be at least 1 and below the group's order, ${ORDER.toString(16)}.`);
}

/** The C names a variant's entry and its loop alike. */
function multiplier(variant: string): Omit<CurveDevice, 'name' | 'title' | 'summary' | 'protection'> {
  const uniform = variant === 'uniform';
  const loop = `${variant}_loop`;
  return {
    kind: 'p256',
    curve: P256_FIRMWARE,
    variant,
    build: () => 'ecc',
    cpu: 'm0',
    switches: {
      coordinates: COORDINATES.filter((each) => !uniform || each !== 'affine'),
      ...protectionSwitches(uniform ? '1' : '0'),
      ...Object.fromEntries(BLINDINGS.map((name) => [name, ['false', 'true']])),
    },
    switchWords: {
      ...PROTECTION_WORDS,
      coordinates: '# coordinates',
      blindScalar: 'blinded scalar',
      blindPoint: 'blinded point',
      randomizePoint: 'random point',
    },
    ranges: PROTECTION_RANGES,
    calls(switches) {
      const blindings = BLINDINGS.map((name) => Number(switches[name] === 'true'));
      const random =
        blindings.includes(1) || protectionsNeedRandom(switches) ? `random:${RANDOM_BYTES}` : '0';
      return [
        ...protectionCalls(switches),
        `p256_configure(${COORDINATES.indexOf(switches.coordinates ?? 'projective')}, ${blindings.join(', ')})`,
        'p256_install_key(key:32)',
        `p256_${variant}(input:64, out:64, ${random})`,
      ];
    },
    windows: () => ({ start: loop, end: loop, core: loop }),
    captureCount: 1,
    keeps: ({ onAlarm }) => (onAlarm === 'erase' ? ['stored_key'] : []),
    shapeKey: (bytes) => toBytes((toNumber(bytes) % (ORDER - 1n)) + 1n),
    shapeInput,
    checkKey,
    publicKey: P256_SCALARS.publicKey,
  };
}

export const devices: Device[] = [
  {
    ...multiplier('double_and_add'),
    name: 'p256/double-and-add',
    title: 'Double-and-add P-256',
    summary: 'P-256 scalar multiplication that doubles for each key bit, and adds for each 1',
    protection: null,
  },
  {
    ...multiplier('always_add'),
    name: 'p256/always-add',
    title: 'Always-add P-256',
    summary: 'P-256 scalar multiplication that adds for each key bit, and drops the sum for a 0',
    protection: 'Dummy additions',
  },
  {
    ...multiplier('uniform'),
    name: 'p256/uniform',
    title: 'Uniform P-256',
    summary: 'P-256 scalar multiplication whose checked doubling runs the same instructions as its addition',
    protection: 'Uniform operations',
  },
];
