import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students measure what hiding and masking buy, run a fair leakage test, and trace a leak to a register.',
  timing: 'The first step runs several attacks. Discuss its prediction while it does.',
  mistakes: [
    'They test the whole call, and blame the masking for the bare input.',
    'They expect shuffling over 16 places to cost the attacker 16 times the traces, and not up to 256.',
    'They mend a transition leak with more frequent masks, where it needs different ones.',
  ],
};
