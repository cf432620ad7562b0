import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students play the leakage game, relate its limit to the theorems, and measure a power trace against that limit.',
  timing: 'Leave ten minutes to discuss what a proof in a model is worth.',
  mistakes: [
    'They confuse the leakage at which an attack wins with that up to which the theorem holds.',
    'They suppose that one trace tells only a few bits.',
    'They randomise the secret point, and leave the known one that the attack predicts from.',
  ],
};
