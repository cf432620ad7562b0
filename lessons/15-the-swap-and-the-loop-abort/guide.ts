import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students break a device that passed its test, by its swap, by a glitch and by a chosen input, and write the mend for each in C.',
  timing:
    'Do it straight after lesson 14: its point is what that test missed. It has three parts, each ending in C, so it can be split after step 5 or step 7.',
  mistakes: [
    'They expect a random point to hide the swap’s mask, which comes from the scalar alone.',
    'They trust blinding against an attack that needs only one trace.',
    'They hide the mask under a random word, but compute the bare mask first.',
    'They test that the loop’s index is 0, which is just what the fault makes it.',
    'They think that masking the swap ends all leaks from it.',
    'They believe that a random factor hides every value. It cannot hide a zero.',
  ],
};
