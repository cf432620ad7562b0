import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students break a proven scheme through its refresh, and weigh small leaks in field arithmetic.',
  timing:
    'It reuses the attacks of lessons 17 and 18, and goes quickly after them. The first page works a KEM through, modulo 43.',
  mistakes: [
    'They take key generation to be covered by the proof.',
    'They confuse the secret scalar x of step 1 with the coordinate x of a share.',
    'They protect the pairing, where it is the refresh that leaks.',
    'They take code without branches to be constant-time on every core.',
  ],
};
