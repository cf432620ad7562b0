// The option that the descriptors of guessing attacks share.
import { choice } from '../../core/options.ts';

export const HYPOTHESIS_WORDING = {
  label: 'It expects power to follow',
  unset: 'what suits the traces',
  words: {
    weight: 'the bits that are 1',
    distance: 'the bits that flip',
    hardware: 'the bits that flip in hardware',
  },
};

export const HYPOTHESIS_OPTION = choice(
  ['weight', 'distance'],
  'predict the bits set in the value, or the bits that it flips',
  HYPOTHESIS_WORDING,
);
