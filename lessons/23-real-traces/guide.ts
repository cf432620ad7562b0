import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students recognise misalignment, write the comparison that undoes it, and can go on to attack real measurements.',
  timing: 'Allow 20 minutes more if they are to download and attack a real set at the end.',
  mistakes: [
    'They take more traces, where they should first overlay a few.',
    'They add up the gaps with their signs, which cancel.',
    'They align on a pattern that repeats, such as one turn of a loop.',
    'They take random delays for as good as masking.',
  ],
};
