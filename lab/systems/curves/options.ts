// What the descriptors of several attacks on curves share.
import { choice } from '../../core/options.ts';

export const STRIKE = choice(
  ['loop', 'key'],
  'the scalar as the loop begins, or the key before it is blinded',
  {
    label: 'What it strikes',
    words: { loop: 'the scalar as the loop begins', key: 'the key before it is blinded' },
  },
);

export const CORRELATE_WORDING = {
  label: 'It correlates',
  unset: 'across traces; within one if few',
  words: { across: 'across traces', within: 'within one trace' },
};

export const describeStruck = (strike?: string): string =>
  strike === 'key' ? 'the key, before any blind is added' : 'the loop’s copy of the scalar';

/** With fewer traces than this, no step counts as steady. */
export const FEWEST_STEADY = 10;
