import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students break a masking by writing how two samples combine, and explain what profiling and key rank add.',
  timing: 'The centred product is the hard idea. Draw two shares on the board before step 2.',
  mistakes: [
    'They hope that more traces will let a first-order attack through a mask.',
    'They add the two samples, or multiply them without subtracting their means.',
    'They call a key safe because the attack did not confirm it, though it ranks high.',
    'They forget that a template needs a second device.',
  ],
};
