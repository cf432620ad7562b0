import { describeAnswers, withBody } from '../testing/answers.ts';
import { flowCounter, maskedSwap, refusal } from './writing.ts';

const swap = (body) => withBody(maskedSwap, 'swap_points', body);
const refuse = (body) => withBody(refusal, 'must_refuse', body);
function flow(afterStep, mayAnswer, beforeLoop = 'kept = 0;') {
  const begun = withBody(flowCounter, 'before_loop', beforeLoop, 'uint32_t kept;');
  const counted = withBody(flowCounter, 'after_step', afterStep, '', begun);
  return withBody(flowCounter, 'may_answer', mayAnswer, '', counted);
}

const WRONG = /the code gives the wrong answer/;
const SWAPS_READ = /^Reading the swaps: /;
const ABORTED = /^Loop abort: The key is confirmed/;
const ZEROS_READ = /the products of zero told which steps had swapped/;

describeAnswers(maskedSwap, {
  right: {
    'a random half, and then a mask that is put together from two': swap(`
      volatile uint32_t pattern = 0x33333333;
      volatile uint32_t mixed = random ^ pattern;
      swap_bits(a, b, random);
      swap_bits(a, b, mixed ^ (pattern << 2 * bit));`),
  },
  wrong: {
    'the starting code': [maskedSwap.task.start, SWAPS_READ],
    'code that does nothing': [swap(''), WRONG],
    'hard-coded points': [swap('for (int i = 0; i < 28; i++) a[i] = b[i] = 5;'), WRONG],
    'a random half, with the bare mask computed on the way': [
      swap('swap_bits(a, b, random);\nswap_bits(a, b, random ^ -bit);'),
      SWAPS_READ,
    ],
    'a table of two masks': [
      swap(`
        static const uint32_t masks[2] = {0x55555555, 0xaaaaaaaa};
        swap_bits(a, b, 0x55555555);
        swap_bits(a, b, masks[bit]);`),
      /memory address here depends/,
      'masks[bit]',
    ],
  },
});

describeAnswers(flowCounter, {
  right: { 'a sum of the loop’s indices': flow('kept += bits_left + 1;', 'return kept == 448 * 449 / 2;') },
  wrong: {
    'the starting code, which does nothing': [flowCounter.task.start, ABORTED],
    'a hard-coded refusal': [flow('', 'return false;'), WRONG],
    'a test of the index itself': [flow('', 'return bits_left == 0;'), ABORTED],
    'a count that is never cleared': [
      flow('kept++;', 'return kept == 448;', ''),
      /second call with no reset/,
    ],
    'a count that is one short': [flow('kept++;', 'return kept == 447;'), WRONG],
  },
});

describeAnswers(refusal, {
  right: {
    'a list of the words of each bad value': refuse(`
      uint32_t high = 0, minus_one = 0;
      for (int i = 1; i < LIMBS; i++) {
        high |= x[i];
        minus_one |= x[i] ^ (i == 7 ? 0xfffffffe : 0xffffffff);
      }
      return (high == 0 && x[0] <= 1) || (minus_one == 0 && x[0] == 0xfffffffe);`),
  },
  wrong: {
    'the starting code': [refusal.task.start, ZEROS_READ],
    'code that does nothing': [refuse('return false;'), ZEROS_READ],
    'a hard-coded refusal': [refuse('return true;'), WRONG],
    'a test for the one input that was shown': [
      refuse(`
        element difference;
        field_set(difference, 1);
        field.subtract(difference, x, difference);
        return field_is_zero(difference);`),
      ZEROS_READ,
    ],
  },
});
