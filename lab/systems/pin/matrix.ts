// The PIN check's sheet of the matrix.
import type { Sheet } from '../../evaluation/matrix/sheet.ts';

export const sheet: Sheet = {
  name: 'pin',
  title: 'PIN check',
  summary:
    'Constant time stops the stopwatch, and hardening stops one skip. Neither hides the digits’ power, and the hardened lock’s alarm gives them away too.',
  lesson: 2,
  columns: [
    { label: 'Early exit', device: 'pin/early-exit' },
    { label: 'Constant time', device: 'pin/constant-time' },
    { label: 'Hardened', device: 'pin/hardened' },
  ],
  rows: [
    { label: 'Timing', attack: 'timing' },
    { label: 'CPA on the digits', attack: 'pin-cpa', control: 'Constant time' },
    { label: 'Glitch', attack: 'glitch', gain: 'opens' },
    { label: 'Cleared register, and the alarm', attack: 'pin-alarm', control: 'Hardened' },
  ],
};
