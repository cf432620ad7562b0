// X448's sheet of the matrix, and its campaigns.
import type { Anatomy } from '../../evaluation/matrix/misses.ts';
import type { Sheet, Variant } from '../../evaluation/matrix/sheet.ts';

const anatomy: Anatomy = {
  scalars: ['working_scalar'],
  settings: ['options'],
  verification: () => null,
};

const ladder = (label: string, switches = {}): Variant => ({ label, device: 'x448/ladder', switches });
const alwaysAdd = (label: string, switches = {}): Variant => ({ label, device: 'x448/always-add', switches });

const HIGH = 'top bits';
const BOTH = { randomizePoint: 'true', blindBits: '256' };
const counted = ladder('Flow counter', { flowCounter: 'true' });
const FOUR = { ...BOTH, flowCounter: 'true', maskedSwap: 'true' };
const everything = ladder('All four', FOUR);

export const sheet: Sheet = {
  name: 'x448',
  title: 'X448',
  summary:
    'Random coordinates and a blinded scalar stop what needs many calls. Neither hides a point of low order, which must be refused. Even then, one trace at low noise or a fault before the blinding gives the key. “All four” are both randomisations, the flow counter and the masked swap.',
  lesson: 12,
  columns: [
    ladder('Ladder'),
    ladder('Random point', { randomizePoint: 'true' }),
    ladder('64-bit blind', { blindBits: '64' }),
    ladder('256-bit blind', { blindBits: '256' }),
    ladder('Random point + 256-bit blind', BOTH),
    counted,
    everything,
    ladder('All four + low order refused', { ...FOUR, refuseLowOrder: 'true' }),
    alwaysAdd('Always-add'),
    alwaysAdd('Always-add + 256-bit blind', { blindBits: '256' }),
  ],
  rows: [
    { label: 'CPA across traces', attack: 'ladder-cpa' },
    { label: 'CPA within one, low noise', attack: 'ladder-cpa', options: { correlate: 'within' }, noise: 1 },
    { label: 'Swap mask, one trace', attack: 'swap' },
    { label: 'Swap mask, averaged', attack: 'swap', options: { read: 'averaged' }, gain: HIGH },
    { label: 'Swap operands, low noise', attack: 'swap', options: { read: 'operands' }, noise: 1 },
    { label: 'Cross-correlation across traces', attack: 'cross-correlation', gain: HIGH },
    { label: 'Cross-correlation within one', attack: 'cross-correlation', options: { correlate: 'within' } },
    { label: 'Point of low order, noise 100', attack: 'low-order', noise: 100 },
    { label: 'Loop abort', attack: 'loop-abort' },
    { label: 'Loop abort on x = 1', attack: 'abort-parity', gain: HIGH },
    { label: 'Safe error', attack: 'safe-error', control: 'Always-add', gain: HIGH },
    { label: 'Scalar flip', attack: 'scalar-flip', gain: HIGH },
    { label: 'Key flip, before the blinding', attack: 'scalar-flip', options: { strike: 'key' } },
    { label: 'Stuck bit', attack: 'stuck-bit', gain: HIGH },
    { label: 'Stuck bit, before the blinding', attack: 'stuck-bit', options: { strike: 'key' } },
    { label: 'Skipped swap', attack: 'skip-swap', gain: HIGH },
  ],
  campaigns: { anatomy, variants: [counted, everything] },
};
