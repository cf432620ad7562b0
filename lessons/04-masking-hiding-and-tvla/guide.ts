import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students measure what hiding and masking gain, run a fair leakage test, write a masked S-box, and mend it against leaks between registers.',
  timing:
    'The first step runs several attacks. Discuss its prediction while it does. Steps 4 and 6 are in C, and take half of the time.',
  mistakes: [
    'They test the whole call, and blame the masking for the input, which has no mask yet.',
    'They expect shuffling over 16 places to cost the attacker 16 times the traces, and not up to 256.',
    'They take the mask off and put it back within one expression, and expect that to hide the value.',
    'They build each byte’s table just before its look-up, so that the mask and the byte meet in a register.',
  ],
};
