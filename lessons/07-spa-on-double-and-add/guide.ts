import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students read a scalar from one trace, by eye and by a script of their own, make its operations look alike, and see that their values still leak.',
  timing: 'Those who have not met curves need the primer: allow ten minutes more.',
  mistakes: [
    'They read each operation as a bit. A 1 is a doubling and an addition together.',
    'They blind the scalar against SPA, though one trace then gives an equivalent key.',
    'They expect a fault countermeasure to stop a power attack.',
  ],
};
