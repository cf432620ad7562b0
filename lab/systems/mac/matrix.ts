// The pairing MAC's sheet of the matrix.
import type { Sheet, Variant } from '../../evaluation/matrix/sheet.ts';

const variant = (label: string, device: string, on?: string): Variant => ({
  label,
  device: `mac/${device}`,
  switches: on ? { [on]: 'true' } : {},
});

export const sheet: Sheet = {
  name: 'mac',
  title: 'Pairing MAC',
  summary:
    'Refreshed shares stop what adds up many calls, as long as they really move. One whole trace needs a random loop as well, and so does the verifier, which holds the key too. Even then it loses the tag that it compares.',
  lesson: 16,
  columns: [
    variant('One key', 'plain'),
    variant('One key + blind point', 'plain', 'blindPoint'),
    variant('One key + random loop', 'plain', 'randomizeLoop'),
    variant('Shares', 'shared'),
    variant('Shares + blind point', 'shared', 'blindPoint'),
    variant('Shares + random loop', 'shared', 'randomizeLoop'),
    variant('Verifier', 'verifier'),
    variant('Verifier with shares', 'shared-verifier'),
    variant('Verifier with shares + random loop', 'shared-verifier', 'randomizeLoop'),
  ],
  rows: [
    { label: 'CPA across traces', attack: 'pairing-cpa' },
    { label: 'CPA with power cuts', attack: 'pairing-cpa', options: { rollback: 'true' } },
    { label: 'CPA within one trace', attack: 'horizontal' },
    { label: 'Leaking verifier', attack: 'verify-leak', gain: 'one tag' },
  ],
};
