import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students explain why refreshed shares stop leaks from adding up, write a refresh, and find two things that the proof leaves out.',
  timing: 'Step 1 sets up the whole part. Do not rush it.',
  mistakes: [
    'They expect a better probe to beat the refresh.',
    'They assume that the new shares are always stored, though the attacker holds the power switch.',
    'They draw a step for each share, or add the step to both, which changes the key.',
    'They protect the device that makes tags, and forget the one that checks them, which has the same key.',
  ],
};
