import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students explain how a defence against SPA opens a fault attack, and choose a design that closes both.',
  timing: 'Step 3 makes some hundreds of calls. Let it run while you talk.',
  mistakes: [
    'They think that withholding wrong results is enough. The attack uses only whether there was one.',
    'They attack the unprotected device, which has no dummy to find.',
    'They expect the uniform code to be the slowest.',
    'They reject carrying on in step 7, because it failed in step 4. There the output gave the answer, and here the time.',
  ],
};
