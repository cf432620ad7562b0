// P-256's sheet of the matrix, and its campaigns.
import type { Anatomy } from '../../evaluation/matrix/misses.ts';
import type { Sheet, Variant } from '../../evaluation/matrix/sheet.ts';
import { isOn } from '../curves/affine.ts';
import { P256, readPoint } from './curve.ts';

const isOnCurve = (output: Uint8Array): boolean => isOn(P256, readPoint(output));

const anatomy: Anatomy = {
  scalars: ['working_scalar', 'stored_key'],
  settings: ['p256_settings', 'verify_every', 'counter_in_use', 'on_alarm'],
  verification: ({ verifyEvery }) =>
    verifyEvery === '0' ? null : { last: 'verify_result', isValid: isOnCurve },
};

const uniform = (label: string, ...on: string[]): Variant => ({
  label,
  device: 'p256/uniform',
  switches: Object.fromEntries(on.map((name) => [name, 'true'])),
});

const alwaysAdd = { label: 'Always-add', device: 'p256/always-add' };
const stopping = {
  label: 'Uniform, stops at an alarm',
  device: 'p256/uniform',
  switches: { onAlarm: 'stop' },
};
const everything = uniform('Uniform + all', 'counter', 'blindScalar', 'blindPoint', 'randomizePoint');
const verified = (verifyEvery: string, label: string): Variant => ({
  label,
  device: 'p256/double-and-add',
  switches: { verifyEvery },
});

export const sheet: Sheet = {
  name: 'p256',
  title: 'P-256',
  summary:
    'Dummy additions stop SPA, and let safe errors in. Verified uniform operations stop both of those attacks, but the alarm, the time and a zero coordinate still tell the bits. Blinding stops most of what is left, unless the fault comes before it.',
  lesson: 7,
  columns: [
    { label: 'Double-and-add', device: 'p256/double-and-add' },
    { label: 'Affine double-and-add', device: 'p256/double-and-add', switches: { coordinates: 'affine' } },
    verified('1', 'Verified double-and-add'),
    alwaysAdd,
    uniform('Uniform'),
    stopping,
    uniform('Uniform + counter', 'counter'),
    uniform('Uniform + blind scalar', 'blindScalar'),
    uniform('Uniform + blind point', 'blindPoint'),
    uniform('Uniform + random coordinates', 'randomizePoint'),
    everything,
  ],
  rows: [
    { label: 'SPA', attack: 'spa' },
    { label: 'SPA on values, low noise', attack: 'spa', options: { reads: 'values' }, noise: 1 },
    { label: 'CPA on points', attack: 'point-cpa' },
    { label: 'Doubling', attack: 'doubling', control: 'Affine double-and-add' },
    { label: 'Zero value', attack: 'zero-value', gain: 'top bits' },
    { label: 'A point with x = 0', attack: 'zero-base', control: 'Uniform' },
    { label: 'Safe error', attack: 'safe-error', control: alwaysAdd.label },
    { label: 'Safe error in memory', attack: 'idle-operand', control: 'Uniform' },
    { label: 'Time of the alarm', attack: 'alarm-timing', control: stopping.label },
    { label: 'Invalid curve: chosen point', attack: 'invalid-curve' },
    { label: 'Invalid curve: faulted point', attack: 'invalid-curve', options: { route: 'point' } },
    { label: 'Invalid curve: faulted parameter', attack: 'invalid-curve', options: { route: 'parameter' } },
    { label: 'Scalar flip', attack: 'scalar-flip' },
    { label: 'Scalar flip, timed', attack: 'scalar-flip', options: { reads: 'time' } },
    { label: 'Key flip, before the blinding', attack: 'scalar-flip', options: { strike: 'key' } },
    { label: 'Stuck bit', attack: 'stuck-bit' },
    { label: 'Stuck bit, before the blinding', attack: 'stuck-bit', options: { strike: 'key' } },
    { label: 'Sign change', attack: 'sign-change', gain: '32 bits' },
  ],
  campaigns: {
    anatomy,
    variants: [
      alwaysAdd,
      verified('ends', 'Double-and-add, verified at both ends'),
      verified('random', 'Double-and-add, verified at random times'),
      verified('1', 'Double-and-add, verified at every step'),
      uniform('Uniform'),
      uniform('Uniform + counter', 'counter'),
      { ...uniform('Jacobian uniform + counter'), switches: { coordinates: 'jacobian', counter: 'true' } },
      everything,
    ],
  },
};
