import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students turn a timing difference into a PIN, count the tries that it takes, and see that constant time does not hide power.',
  timing: 'Leave a third of the time for the last two steps, where correlation first appears.',
  mistakes: [
    'They multiply the digits’ chances, and miss that a leak lets each digit be attacked alone.',
    'They try noise as a defence against a stopwatch.',
    'They take constant-time code to be safe from all side channels.',
  ],
};
