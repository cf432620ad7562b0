import { describeAnswers, withBody } from '../testing/answers.ts';
import { undoneCheck, undoneMask } from './writing.ts';

const digit = (body) => withBody(undoneMask, 'hex_digit', body);
const check = (body) => withBody(undoneCheck, 'check_licence', body);

const WRONG = /For the right input, the code gives the wrong answer/;
const BRANCH = /branch here depends on the key/;
const ACCEPTED = /faults? here got a wrong code accepted/;

describeAnswers(undoneMask, {
  right: {
    'a sign bit that is hidden from the optimiser': digit(`
      int32_t room = 9 - n;
      __asm__ volatile("" : "+r"(room));
      uint32_t is_letter = (uint32_t)room >> 31;
      __asm__ volatile("" : "+r"(is_letter));
      return '0' + n + 39 * is_letter;`),
  },
  wrong: {
    'the starting code': [undoneMask.task.start, BRANCH, 'mask'],
    'code that does nothing': [digit('return n;'), WRONG],
    'a hard-coded digit': [digit("return '0';"), WRONG],
    'a product, which the optimiser sees through too': [
      digit("return '0' + n + 39 * (n > 9);"),
      BRANCH,
      '39 * (n > 9)',
    ],
    'a table': [digit('return "0123456789abcdef"[n];'), /memory address here depends on the key/, '[n]'],
  },
});

describeAnswers(undoneCheck, {
  right: {
    'a barrier between the calls': check(`
      *accepted = 0;
      if (!matches(secret, typed)) return;
      __asm__ volatile("" : : : "memory");
      if (!matches(secret, typed)) return;
      *accepted = 1;`),
  },
  wrong: {
    'the starting code': [undoneCheck.task.start, ACCEPTED, 'if (!matches'],
    'code that does nothing': [check(''), WRONG],
    'a hard-coded yes': [check('*accepted = 1;'), /For a random input, the code gives the wrong answer/],
    'a third call, which goes the way of the second': [
      undoneCheck.task.start.replace('*accepted = 1;', 'if (matches(secret, typed)) *accepted = 1;'),
      ACCEPTED,
    ],
  },
});
