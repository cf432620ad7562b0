// The option that the descriptors of guessing attacks share.
import { choice } from '../../core/options.ts';

export const HYPOTHESIS_OPTION = choice(
  ['weight', 'distance'],
  'predict the bits set in the value, or the bits that it flips',
);
