import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students find where a secret point meets known data in a pairing, and forge a tag.',
  timing:
    'The first page explains MACs and pairings. Only bilinearity is needed, and the primer has the rest.',
  mistakes: [
    'They look for the key in the Miller loop’s shape, whose scalar is public.',
    'They aim at the computing of a line, which does not involve the key.',
    'They take noise for a protection.',
  ],
};
