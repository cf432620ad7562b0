import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students fault the scalar itself, choose a counter that notices, and combine the protections.',
  timing: 'It builds on lessons 7 to 10. The last step is a good one to discuss together.',
  mistakes: [
    'They expect point verification to catch a flipped key bit. The result is still on the curve.',
    'They choose the counter with a branch on the key’s bit.',
    'They miss that a stuck bit tells its value by changing nothing.',
  ],
};
