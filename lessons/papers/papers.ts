// The five papers that the lab implements. Each has its text beside this file, as NAME.mdx.

export interface PaperPage {
  /** As in the paper.ts that has its figures. */
  name: string;
  title: string;
  question: string;
  /** The names of its sheets of the matrix, and of its lessons. */
  sheets: string[];
  lessons: string[];
  /** The device that its leakage game starts with, if its proof is about one. */
  opponent?: string;
}

export const PAPER_PAGES: PaperPage[] = [
  {
    name: 'ecc-protections',
    title: 'Combined ECC protections',
    question: 'Can one protection stop both a probe and a glitch?',
    sheets: ['p256', 'x25519'],
    lessons: [
      'spa-on-double-and-add',
      'safe-errors',
      'invalid-curves',
      'the-checked-ladder',
      'flipping-key-bits',
    ],
  },
  {
    name: 'curve448',
    title: 'Curve448 on Cortex-M4',
    question: 'How fast can a 448-bit key agreement be, and what does hiding its key cost?',
    sheets: ['x448'],
    lessons: [
      'curve448-arithmetic',
      'cpa-on-the-ladder',
      'randomise-blind-and-test',
      'the-swap-and-the-loop-abort',
    ],
  },
  {
    name: 'mac',
    title: 'A leakage-resilient MAC',
    question: 'Can a key survive a little leakage in every call, for ever?',
    sheets: ['mac'],
    lessons: ['breaking-a-pairing-mac', 'split-and-refresh', 'four-ways-to-draw-a-point', 'the-leakage-game'],
    opponent: 'mac/shared',
  },
  {
    name: 'kem',
    title: 'BEG-KEM and BEG-KEM+',
    question: 'What does it take for real code to meet a proof about leakage?',
    sheets: ['kem'],
    lessons: ['beg-kem-and-beg-kem-plus', 'the-leakage-game'],
    opponent: 'kem/beg-plus',
  },
  {
    name: 'one-time-programs',
    title: 'One-time programs',
    question: 'Can a device leak all that it computes on, and still keep its key?',
    sheets: ['otp'],
    lessons: ['garble-a-circuit', 'aes-that-runs-once'],
  },
];
