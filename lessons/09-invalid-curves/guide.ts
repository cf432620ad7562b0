import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students move a multiplication to a weak curve, combine remainders into a key, and place a point check.',
  timing: 'The subgroup steps need the Chinese remainder theorem. Recall it with small numbers first.',
  mistakes: [
    'They expect a point off the curve to give nonsense, and not a point of another curve.',
    'They check only the input, which a fault can change afterwards.',
    'They overlook that the check itself handles data, and leaks.',
  ],
};
