import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals: 'Students compare four ways to draw a random point by what each leaks about its result.',
  timing:
    'The examples are modulo 17, and suit the board. Step 3 needs step 2, and step 5 needs step 3. The lesson can be cut short, or set as homework.',
  mistakes: [
    'They call every varying time a leak. It is one only if it is related to the secret.',
    'They blind a scalar that one trace gives away whole.',
    'They treat randomness as if it could not be a secret.',
  ],
};
