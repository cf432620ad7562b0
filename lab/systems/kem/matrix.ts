// The pairing KEM's sheet of the matrix.
import type { Sheet } from '../../evaluation/matrix/sheet.ts';

const RANDOM_LOOP = { randomizeLoop: 'true' };

export const sheet: Sheet = {
  name: 'kem',
  title: 'Pairing KEM',
  summary:
    'BEG-KEM’s refresh gives its own scalar away, and BEG-KEM+ has none. Neither stands up to one whole trace without a random loop.',
  lesson: 19,
  columns: [
    { label: 'One key', device: 'kem/plain' },
    { label: 'BEG-KEM', device: 'kem/beg' },
    { label: 'BEG-KEM, random loop', device: 'kem/beg', switches: RANDOM_LOOP },
    { label: 'BEG-KEM+', device: 'kem/beg-plus' },
    { label: 'BEG-KEM+, random loop', device: 'kem/beg-plus', switches: RANDOM_LOOP },
  ],
  rows: [
    { label: 'CPA across traces', attack: 'pairing-cpa' },
    { label: 'CPA with power cuts', attack: 'pairing-cpa', options: { rollback: 'true' } },
    { label: 'Refresh rollback', attack: 'refresh-rollback', control: 'BEG-KEM' },
    { label: 'CPA within one trace', attack: 'horizontal' },
  ],
};
