import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write the prediction that attacks a regular ladder bit by bit, and say why a random point stops that where a blind may not.',
  timing: 'A call is millions of cycles, so runs take seconds. Ask for predictions while they wait.',
  mistakes: [
    'They look for the bits in the shape of a step.',
    'They predict X + Z, which the device computes for both points. Only its square tells.',
    'They expect one wrong bit to cost one bit. It spoils all that follow.',
    'They average blinded traces, each of which has a different scalar.',
  ],
};
