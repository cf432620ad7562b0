import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write a difference of means, a leakage model and CPA’s sums, and recover and confirm an AES key.',
  timing:
    'Five of the seven steps are written, and the first takes longest. Send those who have not met correlation to its primer first.',
  mistakes: [
    'They leave the S-box out of the model, and get guesses that tie.',
    'They correlate without subtracting the means, so every guess scores high.',
    'They trust the highest peak of one-bit DPA, which may be a ghost.',
    'They take the last round key for the key, or for something useless.',
  ],
};
