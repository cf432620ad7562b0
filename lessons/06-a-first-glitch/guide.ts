import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students aim a skipped instruction, write a lock that survives every skip, and write the sieve that gets AES key bytes from wrong outputs.',
  timing: 'It has nine steps, in two halves: the lock, and AES. Split it there if time is short.',
  mistakes: [
    'They expect most faults to do something. Most do nothing.',
    'They compare twice, and then join both results into one value, which one skip can change.',
    'They compute 3e by multiplying, where AES needs 2e XOR e.',
    'They fault AES too early, where the damage spreads too far to be explained.',
  ],
};
