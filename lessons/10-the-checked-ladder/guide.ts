import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write a ladder’s branch-free swap, break the ladder by a faulted point and by a bad input, stop both with checks, and find what those miss.',
  timing: 'Do step 1 on the board. Lessons 11 and 13 to 15 build on it.',
  mistakes: [
    'They swap with a conditional expression or an array of two pointers, which are a branch and a secret address.',
    'They think that a ladder is safe from faults because it has no dummy addition.',
    'They would test the curve’s equation, though the ladder has no y to put into it.',
    'They expect a check at every step to catch more faults than one at the end. Mostly it catches them sooner.',
  ],
};
