// AES's sheet of the matrix.
import type { Sheet } from '../../evaluation/matrix/sheet.ts';

export const sheet: Sheet = {
  name: 'aes',
  title: 'AES',
  summary: 'Masking and shuffling hide what the device computes. Neither notices when it computes wrongly.',
  lesson: 3,
  columns: [
    { label: 'Plain', device: 'aes/plain' },
    { label: 'Shuffled', device: 'aes/shuffled' },
    { label: 'Masked', device: 'aes/masked' },
  ],
  rows: [
    { label: 'DPA', attack: 'dpa' },
    { label: 'CPA', attack: 'cpa' },
    { label: 'CPA on the last round', attack: 'cpa-last-round' },
    { label: 'Second-order CPA', attack: 'cpa-second-order', control: 'Masked' },
    { label: 'Templates', attack: 'template' },
    { label: 'Differential fault analysis', attack: 'dfa' },
  ],
};
