import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write a point randomisation, size a leakage test, allow for false alarms, and ask it about the key as well as the input.',
  timing:
    'Work the decimal example of step 6 on the board. The last step is optional and takes minutes. Run it before the class, and show it saved.',
  mistakes: [
    'They multiply only X by the random number, which changes the point.',
    'They take a pass with few traces for evidence.',
    'They hold millions of samples to the customary threshold of 4.5.',
    'They vary only the input, and so miss what depends on the key alone.',
  ],
};
