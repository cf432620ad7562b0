import { describeAnswers, withBody } from '../testing/answers.ts';
import { branchFreeSwap } from './writing.ts';

const swap = (body) => withBody(branchFreeSwap, 'swap_if', body);

const WRONG = /the code gives the wrong answer/;

describeAnswers(branchFreeSwap, {
  right: {
    'the difference, multiplied by the bit': swap(`
      for (int i = 0; i < 8; i++) {
        uint32_t step = (b[i] - a[i]) * bit;
        a[i] += step;
        b[i] -= step;
      }`),
  },
  wrong: {
    'the starting code': [branchFreeSwap.task.start, /branch here depends on the key/, 'if (bit == 0)'],
    'code that does nothing': [swap(''), WRONG],
    'hard-coded numbers': [swap('for (int i = 0; i < 8; i++) a[i] = b[i] = 9;'), WRONG],
    'a conditional expression': [
      swap(`
        for (int i = 0; i < 8; i++) {
          uint32_t old_a = a[i], old_b = b[i];
          a[i] = bit ? old_b : old_a;
          b[i] = bit ? old_a : old_b;
        }`),
      /branch here depends on the key/,
      'bit ?',
    ],
    'an index from the bit': [
      swap(`
        for (int i = 0; i < 8; i++) {
          uint32_t words[2] = {a[i], b[i]};
          a[i] = words[bit];
          b[i] = words[1 - bit];
        }`),
      /memory address here depends on the key/,
      'words[bit]',
    ],
  },
});
