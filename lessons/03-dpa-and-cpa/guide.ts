import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students choose an intermediate value, write a leakage model, and recover and confirm an AES key.',
  timing:
    'Writing the two models takes half of the time. Send those who have not met correlation to its primer first.',
  mistakes: [
    'They leave the S-box out of the model, and get guesses that tie.',
    'They trust the highest peak of one-bit DPA, which may be a ghost.',
    'They take the last round key for the key, or for something useless.',
  ],
};
