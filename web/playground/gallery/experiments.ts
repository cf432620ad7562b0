// The experiments that the playground starts from. experiments.test.ts holds each to its promise.
import { DEFAULT_SETUP, type Setup } from '../../../lab/core/setup.ts';

export interface GalleryExperiment {
  name: string;
  question: string;
  /** What one click gives. */
  promise: string;
  /** Beside the result: where to look, and what to change afterwards. */
  watch: string;
  next: string;
  /** Roughly: its processor time, and the time for which its steps are shown. */
  seconds: number;
  /** The lesson that explains it. */
  lesson: string;
  setup: Setup;
}

function on(devices: string[], analysis: string, settings: Partial<Setup> = {}): Setup {
  return {
    ...DEFAULT_SETUP,
    devices: devices.map((name) => ({ name, switches: {} })),
    analysis,
    ...settings,
  };
}

export const SHELVES: { title: string; experiments: GalleryExperiment[] }[] = [
  {
    title: 'Watch a chip',
    experiments: [
      {
        name: 'trace',
        question: 'What does encryption look like?',
        promise: 'One power trace of AES, in which its rounds repeat.',
        watch:
          'The trace is the power in each clock cycle. The ribbon above it names the function that is running.',
        next: 'Zoom in and click a peak, to see the instruction and the line of C that drew it.',
        seconds: 1,
        lesson: 'reading-a-trace',
        setup: on(['aes/plain'], 'trace', { noise: 1 }),
      },
      {
        name: 'timing',
        question: 'Can a stopwatch open a lock?',
        promise: 'Time alone gives an 8-digit PIN, in at most 80 tries.',
        watch:
          'The first lock stops at the first wrong digit, so a right digit takes longer. The second always compares all eight.',
        next: 'Choose “Correlation on a PIN” as the attack. Does the second lock still hold?',
        seconds: 2,
        lesson: 'a-pin-digit-by-digit',
        setup: on(['pin/early-exit', 'pin/constant-time'], 'timing'),
      },
      {
        name: 'cpa',
        question: 'How many traces give away an AES key?',
        promise: 'All 16 bytes, from fewer than 200 traces.',
        watch:
          'Each key byte has 256 guesses. As traces are added, the guess that best predicts the power rises out of the rest.',
        next: 'Raise the noise to 4, and then to 8. How many traces does each take?',
        seconds: 3,
        lesson: 'dpa-and-cpa',
        setup: on(['aes/plain'], 'cpa'),
      },
      {
        name: 'spa',
        question: 'Can you read a key off one trace?',
        promise: 'A single trace spells out a whole P-256 key.',
        watch:
          'The code doubles a point for every key bit, and adds only for a 1. A doubling and an addition have different shapes.',
        next: 'Put Always-add P-256 beside it, which adds for every bit. Can the attack still read the key?',
        seconds: 4,
        lesson: 'spa-on-double-and-add',
        setup: on(['p256/double-and-add'], 'spa'),
      },
    ],
  },
  {
    title: 'Test a defence',
    experiments: [
      {
        name: 'masking',
        question: 'Does a random mask stop the attack?',
        promise: 'The same attack breaks plain AES, and fails on masked AES.',
        watch:
          'Both devices hold the same key. The second XORs its data with fresh random numbers, so no one sample follows the secret.',
        next: 'Set the noise to 0. Does a perfect measurement help the attacker?',
        seconds: 6,
        lesson: 'masking-hiding-and-tvla',
        setup: on(['aes/plain', 'aes/masked'], 'cpa', { traces: 1000 }),
      },
      {
        name: 'second-order',
        question: 'Can two samples undo a mask?',
        promise: 'Products of pairs of samples break masked AES.',
        watch:
          'One sample leaks the mask, and another the masked byte. Neither follows the secret alone, but their product does.',
        next: 'Raise the noise to 2. Noise costs this attack much more than it costs an attack on plain AES.',
        seconds: 8,
        lesson: 'second-order-and-templates',
        setup: on(['aes/masked'], 'cpa-second-order', { noise: 1 }),
      },
      {
        name: 'tvla',
        question: 'How does a lab test for a leak?',
        promise: 'A t-test fails plain AES and passes masked AES, with no attack.',
        watch:
          'The test compares traces of one fixed input with traces of random inputs. Where the curve leaves the band, the power depends on the data.',
        next: 'Under Measurement, choose the distance model, in which flipping bits leak. Does the mask still pass?',
        seconds: 4,
        lesson: 'masking-hiding-and-tvla',
        setup: on(['aes/plain', 'aes/masked'], 'tvla', { traces: 500 }),
      },
      {
        name: 'constant-time',
        question: 'Which line of C gives the secret away?',
        promise: 'A check follows the PIN through the code, to the branch that leaks.',
        watch: 'Each finding is a branch or an address that depends on a secret. The second lock has none.',
        next: 'Follow “Edit this code” under the first lock, and mend that line yourself.',
        seconds: 2,
        lesson: 'test-your-firmware',
        setup: on(['pin/early-exit', 'pin/constant-time'], 'constant-time'),
      },
    ],
  },
  {
    title: 'Take control',
    experiments: [
      {
        name: 'sweep',
        question: 'Which skipped instruction opens the lock?',
        promise: 'Skip each in turn: a plain lock opens, and a hardened one never does.',
        watch:
          'Each mark is one call with a wrong PIN, in which one instruction was skipped. Its lane says what came of it.',
        next: 'Under “Where to strike”, choose every two instructions. Does the hardened lock survive two skips?',
        seconds: 2,
        lesson: 'a-first-glitch',
        setup: on(['pin/early-exit', 'pin/hardened'], 'sweep'),
      },
      {
        name: 'dfa',
        question: 'What is a wrong answer worth?',
        promise: 'Two glitched encryptions give the whole AES key.',
        watch:
          'A glitch spoils one byte late in the encryption. Few keys can explain how the wrong output differs from the right one.',
        next: 'Put Masked AES beside it. Does a mask help against a glitch?',
        seconds: 2,
        lesson: 'a-first-glitch',
        setup: on(['aes/plain'], 'dfa'),
      },
      {
        name: 'invalid-curve',
        question: 'What if the point is not on the curve?',
        promise: 'Three bad points give a P-256 key away, with no probe at all.',
        watch:
          'Each bad point lies on a weak curve. The device multiplies it anyway, and its answer tells the key modulo a few small primes.',
        next: 'Under “Its protections”, check the point at both ends, and run again.',
        seconds: 5,
        lesson: 'invalid-curves',
        setup: on(['p256/double-and-add'], 'invalid-curve'),
      },
      {
        name: 'script',
        question: 'Can you write the attack yourself?',
        promise: 'Six lines of JavaScript break AES, and are yours to change.',
        watch:
          'The script reads the traces, predicts the power for each guess, and hands in the best guesses.',
        next: 'Take sbox out of the prediction, or keep only one bit of it. Which predictions still find the key?',
        seconds: 2,
        lesson: 'dpa-and-cpa',
        setup: on(['aes/plain'], 'script', { traces: 300 }),
      },
    ],
  },
];

export const EXPERIMENTS = SHELVES.flatMap(({ experiments }) => experiments);
