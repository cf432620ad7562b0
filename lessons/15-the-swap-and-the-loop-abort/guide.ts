import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students break a device that passed its test, by its swap, by a glitch and by a chosen input, and mend each.',
  timing: 'Do it straight after lesson 14: its point is what that test missed.',
  mistakes: [
    'They expect a random point to hide the swap’s mask, which comes from the scalar alone.',
    'They trust blinding against an attack that needs only one trace.',
    'They think that masking the swap ends all leaks from it.',
    'They believe that a random factor hides every value. It cannot hide a zero.',
  ],
};
