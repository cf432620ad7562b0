// The one-time programs' sheet of the matrix.
import type { Sheet } from '../../evaluation/matrix/sheet.ts';

export const sheet: Sheet = {
  name: 'otp',
  title: 'One-time programs',
  summary:
    'A fresh garbling leaves a probe nothing to add up. All then rests on the memories and on the hold-off. A row that names a flaw assumes it of the token.',
  lesson: 21,
  columns: [
    { label: 'AES, one garbling', device: 'otp/aes', switches: { reuseGarbling: 'true' } },
    { label: 'AES', device: 'otp/aes' },
    { label: 'Adder, no hold-off', device: 'otp/adder', switches: { holdOff: 'none' } },
    { label: 'Adder, per output', device: 'otp/adder', switches: { holdOff: 'per-output' } },
    { label: 'Adder', device: 'otp/adder' },
  ],
  rows: [
    { label: 'CPA', attack: 'cpa', traces: 2000 },
    { label: 'Two tokens', attack: 'reuse' },
    { label: 'Read twice, stuck memory', attack: 'read-twice' },
    { label: 'Read twice, used bit set late', attack: 'read-twice', options: { memory: 'late' } },
    { label: 'Adaptive inputs', attack: 'adaptive', control: 'Adder, no hold-off', gain: 'reads early' },
  ],
};
