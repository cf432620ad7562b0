// X25519's sheet of the matrix, and its campaigns.
import { bytesToNumberLE } from '@noble/curves/utils.js';
import type { Anatomy } from '../../evaluation/matrix/misses.ts';
import type { Sheet, Variant } from '../../evaluation/matrix/sheet.ts';
import { isOnCurve } from './devices.ts';

const anatomy: Anatomy = {
  scalars: ['ladder_scalar', 'x25519_stored_key'],
  settings: ['verify_every', 'counter_in_use', 'on_alarm'],
  verification: ({ verifyEvery }) =>
    verifyEvery === '0'
      ? null
      : {
          last: 'x25519_test_result',
          isValid: (output) => isOnCurve(bytesToNumberLE(output)),
        },
};

const checked = (label: string, switches = {}): Variant => ({ label, device: 'x25519/checked', switches });
const atEnds = checked('Checked at both ends', { verifyEvery: 'ends' });
const everyStep = checked('Checked');
const counted = checked('Checked + counter', { counter: 'true' });

export const sheet: Sheet = {
  name: 'x25519',
  title: 'X25519',
  summary:
    'Checks keep back the result of a faulted point, refuse a bad input, and leave the scalar unguarded. The right counter guards it against flips, but not against a fault that may change nothing. Nothing here hides the swap.',
  lesson: 10,
  columns: [
    { label: 'Ladder', device: 'x25519/ladder' },
    atEnds,
    everyStep,
    checked('Checked + count of ones', { counter: 'weight' }),
    counted,
  ],
  rows: [
    { label: 'Flipped bit in a point', attack: 'point-fault' },
    { label: 'Point of low order, noise 20', attack: 'low-order', noise: 20 },
    {
      label: 'Point on the twist, noise 20',
      attack: 'low-order',
      options: { point: 'minus-one' },
      noise: 20,
    },
    { label: 'Scalar flip', attack: 'scalar-flip' },
    { label: 'Two flips at once', attack: 'scalar-flip', options: { flips: '2' } },
    { label: 'Stuck bit', attack: 'stuck-bit' },
    { label: 'Skipped swap', attack: 'skip-swap' },
    { label: 'Swap mask, one trace', attack: 'swap' },
  ],
  campaigns: {
    anatomy,
    variants: [atEnds, everyStep, counted],
  },
};
