import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students write the fault attack that a defence against SPA opens, and choose a design that closes both.',
  timing: 'Step 3 is a script of two lines. Let them run it with a wrong aim first.',
  mistakes: [
    'They think that withholding wrong results is enough. The attack uses only whether there was one.',
    'They read a harmless fault as a 1. It met a dummy, which stands for a 0.',
    'They expect the uniform code to be the slowest.',
    'They reject carrying on in step 7, because it failed in step 4. There the output gave the answer, and here the time.',
  ],
};
