import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students aim a skipped instruction, read a fault map, and get an AES key from wrong outputs.',
  timing: 'It has eight steps, in two halves: the lock, and AES. Split it there if time is short.',
  mistakes: [
    'They expect most faults to do something. Most do nothing.',
    'They take uncertain timing for a defence, though the attacker may simply try again.',
    'They fault AES too early, where the damage spreads too far to be explained.',
  ],
};
