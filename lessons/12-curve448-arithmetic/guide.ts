import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students count where a long multiplication spends its cycles, and explain four ways in which assembly saves them.',
  timing:
    'It has no attack, and the next lessons need only its first step. Work the picture of step 6 on the board, before students reduce their own number.',
  mistakes: [
    'They expect the assembly to make fewer products. It makes the same 196, and moves less data.',
    'They take the multiplications for the main cost.',
    'They compare modelled cycles with a board’s as if they were the same thing.',
  ],
};
