import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students evaluate a garbled gate by hand, and explain what tampering and early reading can and cannot do.',
  timing:
    'It needs none of the earlier lessons. Its start page defines labels and hashes, so do not skip that. Work the first gate together.',
  mistakes: [
    'They think that the receiver can open more than one row of a table.',
    'They look for row 00, which is all zeros and is never sent.',
    'They read a label’s colour bit as the wire’s value.',
    'They expect a changed table to give a wrong answer, and not a failure.',
  ],
};
