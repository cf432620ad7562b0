import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students trace secret branches, look-ups, leaks and faults to lines of C, rescue two defences from the optimiser, and can test their own build.',
  timing: 'With Arm’s GCC installed, follow it with an hour on their own code.',
  mistakes: [
    'They judge constant time by the cycle count alone, and miss a secret address.',
    'They test the C, or one build of it, and not the binary that ships.',
    'They write the same mask in other words, or check a third time, and the optimiser undoes that too.',
    'They read a clean report as a claim about the chip.',
  ],
};
