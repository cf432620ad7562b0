import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students explain why power tells nothing of a one-time AES, what that costs, and what it rests on.',
  timing: 'Its runs are among the longest of the course. Try it on the class’s own machines first.',
  mistakes: [
    'They take a failed attack for proof, without the control that reuses a garbling.',
    'They expect one memory read twice to lose one bit. It loses the whole key.',
    'They take hashing for the main cost on every machine. On the paper’s, memory was.',
    'They would reuse the tables for a second block.',
  ],
};
