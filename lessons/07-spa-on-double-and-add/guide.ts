import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students read a scalar from one trace, by eye and by a script of their own, make its operations look alike, and see that their values still leak.',
  timing:
    'The first page teaches points and double-and-add with two live pictures. Allow ten minutes for it if curves are new to the class.',
  mistakes: [
    'They read each operation as a bit. A 1 is a doubling and an addition together.',
    'They blind the scalar against SPA, though one trace then gives an equivalent key.',
    'They expect a fault countermeasure to stop a power attack.',
  ],
};
