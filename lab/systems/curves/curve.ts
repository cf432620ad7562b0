// What an attacker knows of a curve and its firmware: its keys and points as bytes, and where its scalar lies.
import { Field } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import type { Device } from '../../core/device.ts';
import type { Target } from '../../core/target.ts';
import { type Affine, cubic, type Curve } from './affine.ts';

/** How a kind of device holds its scalar. */
export interface ScalarFormat {
  title: string;
  /** The bytes of a key. */
  size: number;
  isLittleEndian: boolean;
  /** The bits that clamping sets and clears in every key. */
  ones: bigint;
  zeros: bigint;
  /** The order of the base point. */
  order: bigint;
  /** A blinded scalar is the key plus a multiple of one of these, where that is not `order`. */
  blindingOrders?: bigint[];
  publicKey: (key: Uint8Array) => Promise<Uint8Array>;
  /** What the device gives for an input. */
  multiply(key: Uint8Array, input: Uint8Array): Promise<Uint8Array>;
}

export interface CurveFirmware {
  format: ScalarFormat;
  curve: Curve;
  base: Affine;
  encode(point: Affine): Uint8Array;
  /** The points that an output may stand for: two, where it has no y. */
  decode(output: Uint8Array): Affine[];
  /** The variable that the loop reads its bits from. */
  scalar: string;
  /** A function that begins once that is loaded, at a time that does not depend on the key. */
  loaded(target: Target): string;
  /** `scalar` and `loaded` for the key before it is blinded, where it may be. */
  bare?: Pick<CurveFirmware, 'scalar' | 'loaded'>;
  /** The function that exchanges a ladder's two points. */
  swap?: (switches: Record<string, string>) => string;
}

export type CurveDevice = Device & { curve: CurveFirmware };

/** The curve of a target whose device is on one. */
export const curveOf = ({ label }: Target): CurveFirmware => (label?.device as CurveDevice).curve;

export const variantOf = ({ label }: Target): string => label?.device.variant ?? '';

/** The encoding of a curve whose points travel as an x alone. */
export function xOnly(
  format: ScalarFormat,
  curve: Curve,
): Pick<CurveFirmware, 'format' | 'curve' | 'encode' | 'decode'> {
  return {
    format,
    curve,
    encode: ({ x }) => numberToBytesLE(x, format.size),
    decode(output) {
      const x = bytesToNumberLE(output);
      const y = Field(curve.prime).sqrt(cubic(curve, x));
      return [y, curve.prime - y].map((each) => ({ x, y: each }));
    },
  };
}

/** Of a Montgomery curve or its twist, by what each is. */
export function lowOrderInputs({ format, curve }: CurveFirmware): Record<string, Uint8Array> {
  return {
    'the point of low order with x = 0': numberToBytesLE(0n, format.size),
    'the point of low order with x = 1': numberToBytesLE(1n, format.size),
    'the point of low order with x = −1': numberToBytesLE(curve.prime - 1n, format.size),
  };
}

export const isAlwaysAdd = (target: Target): boolean => variantOf(target) === 'always_add';

export const isBlinded = ({ label }: Target): boolean => (label?.switches.blindBits ?? '0') !== '0';

export function swapFunction(target: Target): string {
  return curveOf(target).swap?.(target.label?.switches ?? {}) ?? '';
}
