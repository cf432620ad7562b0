import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { UserError } from '../../../common/errors.ts';
import type { Device } from '../../core/device.ts';
import type { CurveDevice } from '../curves/curve.ts';
import {
  PROTECTION_FIELDS,
  PROTECTION_RANGES,
  PROTECTION_WORDS,
  protectionCalls,
  protectionsNeedRandom,
  protectionSwitches,
} from '../curves/protections.ts';
import { P256, P256_FIRMWARE, P256_SCALARS, pointAt, readPoint } from './curve.ts';

const PRIME = P256.prime;
const ORDER = P256_SCALARS.order;

/** As in p256.h. */
const COORDINATES = ['projective', 'jacobian', 'affine'];
const BLINDINGS = ['blindScalar', 'blindPoint', 'randomizePoint'];
const RANDOM_BYTES = 132;

/** The first point from the x that the first half gives. The last bit picks y or -y. */
function shapeInput(bytes: Uint8Array): Uint8Array {
  const given = readPoint(bytes);
  for (let x = given.x % PRIME; ; x = (x + 1n) % PRIME) {
    const point = pointAt(P256, x);
    if (point) return P256_FIRMWARE.encode(given.y & 1n ? { x, y: PRIME - point.y } : point);
  }
}

function invalidInputs(valid: Uint8Array): Record<string, Uint8Array> {
  const { x, y } = readPoint(valid);
  return {
    'a point whose y is off the curve': P256_FIRMWARE.encode({ x, y: (y + 1n) % PRIME }),
    'a point whose x is off the curve': P256_FIRMWARE.encode({ x: (x + 1n) % PRIME, y }),
    'the point (0, 0)': P256_FIRMWARE.encode({ x: 0n, y: 0n }),
  };
}

function checkKey(key: Uint8Array): void {
  const scalar = bytesToNumberBE(key);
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
    switchFields: {
      ...PROTECTION_FIELDS,
      coordinates: { label: 'Coordinates', words: { jacobian: 'Jacobian' } },
      blindScalar: { label: 'Blind the scalar' },
      blindPoint: { label: 'Blind the point' },
      randomizePoint: { label: 'Randomise the coordinates' },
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
    shapeKey: (bytes) => numberToBytesBE((bytesToNumberBE(bytes) % (ORDER - 1n)) + 1n, 32),
    shapeInput,
    invalidInputs,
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
