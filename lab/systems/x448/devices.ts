import { UserError } from '../../../common/errors.ts';
import {
  clamp,
  CURVE_ORDER,
  elementOf,
  fromElement,
  type Options,
  randomSize,
  settingsOf,
  TWIST_ORDER,
  type Variant,
} from '../../../wasm/crypto/x448/x448.ts';
import type { Device } from '../../core/device.ts';
import { type CurveDevice, lowOrderInputs } from '../curves/curve.ts';
import { X448_FIRMWARE, X448_SCALARS } from './curve.ts';

const BOOLEAN = ['false', 'true'];

/** What x448_begin calls, or as much of it as the switches ask for. */
const PREPARATIONS = [
  'has_low_order',
  'load_scalar',
  'load_point',
  'is_on_twist',
  'blind_scalar',
  'randomize_point',
  'set_start',
];

const common = {
  kind: 'x448',
  curve: X448_FIRMWARE,
  build: () => 'x448',
  cpu: 'm4',
  switches: {
    randomizePoint: BOOLEAN,
    blindBits: ['0', '64', '256'],
    flowCounter: BOOLEAN,
    maskedSwap: BOOLEAN,
    refuseLowOrder: BOOLEAN,
    field: ['assembly', 'c'],
  },
  switchFields: {
    randomizePoint: { label: 'Randomise the point' },
    blindBits: { label: 'Blind the scalar', words: { 0: 'no', 64: 'with 64 bits', 256: 'with 256 bits' } },
    flowCounter: { label: 'Count the loop’s steps' },
    maskedSwap: { label: 'Mask the swap' },
    refuseLowOrder: { label: 'Refuse points of low order' },
    field: { label: 'Arithmetic in', words: { c: 'plain C' } },
  },
  switchWords: {
    randomizePoint: 'random point',
    blindBits: '#-bit blind',
    flowCounter: 'flow counter',
    maskedSwap: 'masked swap',
    refuseLowOrder: 'low order refused',
    'field=c': 'in plain C',
  },
  captureCount: 1,
  shapeKey: clamp,
  invalidInputs: () => lowOrderInputs(X448_FIRMWARE),
  publicKey: X448_SCALARS.publicKey,
} satisfies Partial<CurveDevice>;

function optionsOf(switches: Record<string, string>): Options {
  return {
    randomizePoint: switches.randomizePoint === 'true',
    blindBits: Number(switches.blindBits),
    flowCounter: switches.flowCounter === 'true',
    maskedSwap: switches.maskedSwap === 'true',
    refuseLowOrder: switches.refuseLowOrder === 'true',
  };
}

/** The C names a variant's functions alike. */
function firmwareOf(
  variant: Variant,
): Pick<Device, 'variant' | 'calls' | 'windows' | 'shortWindow' | 'stages'> {
  return {
    variant,
    calls(switches) {
      const options = optionsOf(switches);
      const settings = settingsOf(options, switches.field === 'assembly');
      const size = randomSize(options);
      return [
        `x448_configure(${settings.join(', ')})`,
        `x448_${variant}(key:56, input:56, out:56, ${size ? `random:${size}` : 0})`,
      ];
    },
    windows: () => ({ start: `${variant}_loop`, core: `${variant}_loop`, end: 'convert_to_affine' }),
    shortWindow: `${variant}_step`,
    stages: [...PREPARATIONS, `${variant}_loop`, 'convert_to_affine'],
  };
}

/**
 * Adding P to 2Q fails if they are one point. With j bits still to come, that takes a key at least 2^(j+1)
 * above a multiple of the prime order, and a blind brings it about with a chance near 2^-j.
 */
function refuseExceptionalKey(key: Uint8Array): void {
  const scalar = fromElement(elementOf(clamp(key)));
  const excesses = [CURVE_ORDER, TWIST_ORDER].map((order) => scalar % (order / 4n));
  if (excesses.some((excess) => excess >= 8n && excess < 2n ** 128n)) {
    throw new UserError(
      'This key is just above a multiple of the group’s order, where double-and-always-add can come to add a point to itself. Use another key, or x448/ladder.',
    );
  }
}

export const devices: Device[] = [
  {
    ...common,
    ...firmwareOf('always_add'),
    name: 'x448/always-add',
    title: 'X448, double-and-always-add',
    summary: 'X448 key agreement that adds for every bit, and throws the sum away for a zero',
    protection: 'Dummy additions',
    checkKey: refuseExceptionalKey,
  },
  {
    ...common,
    ...firmwareOf('ladder'),
    name: 'x448/ladder',
    title: 'X448, Montgomery ladder',
    summary: 'X448 key agreement in constant time, with five protections to switch on',
    protection: null,
  },
];
