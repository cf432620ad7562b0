import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students find where a secret point meets known data in a pairing, and forge a tag.',
  timing: 'Set the primer on pairings beforehand. Only bilinearity is needed.',
  mistakes: [
    'They look for the key in the Miller loop’s shape, whose scalar is public.',
    'They aim at the computing of a line, which does not involve the key.',
    'They take noise for a protection.',
  ],
};
