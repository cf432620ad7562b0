import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write a timing attack on a PIN, write the constant-time check that stops it, and see that this does not hide power.',
  timing:
    'Steps 4 and 5 are their first script and their first C, and take half of the time. Have them fetch the compiler before the class.',
  mistakes: [
    'They multiply the digits’ chances, and miss that a leak lets each digit be attacked alone.',
    'They set a flag inside an if, which ends the early exit and keeps the branch.',
    'They add or XOR the differences together, so that two wrong digits can cancel.',
    'They take constant-time code to be safe from all side channels.',
  ],
};
