import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students break a proven scheme through its refresh, and weigh small leaks in field arithmetic.',
  timing: 'It reuses the attacks of lessons 17 and 18, and goes quickly after them.',
  mistakes: [
    'They take key generation to be covered by the proof.',
    'They protect the pairing, where it is the refresh that leaks.',
    'They take code without branches to be constant-time on every core.',
  ],
};
