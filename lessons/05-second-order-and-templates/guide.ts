import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students break a masking by writing how two samples combine, and explain what profiling and key rank add.',
  timing:
    'The centred product is the hard idea. After step 2, move the slider of its picture from 0 ones to 8 with the class.',
  mistakes: [
    'They hope that more traces will let a first-order attack through a mask.',
    'They add the two samples, or multiply them without subtracting their means.',
    'They call a key safe because the attack did not confirm it, though it ranks high.',
    'They forget that a template needs a second device.',
  ],
};
