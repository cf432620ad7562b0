import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students move a multiplication to a weak curve, combine remainders into a key, write a point check, and place it where a fault cannot get past.',
  timing:
    'The first page shows a point of order 7, and step 2 works the Chinese remainder theorem modulo 21. Take both slowly. Steps 4 and 6 are in C: the first takes about ten lines, and the second one.',
  mistakes: [
    'They expect a point off the curve to give nonsense, and not a point of another curve.',
    'They check the input a second time, though the fault struck a copy of it.',
    'They overlook that the check itself handles data, and leaks.',
  ],
};
