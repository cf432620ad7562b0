import { describeAnswers, withBody } from '../testing/answers.ts';
import { checkedAnswer, onCurve } from './writing.ts';

const check = (body) => withBody(onCurve, 'is_on_curve', body);
const answer = (body, before) => withBody(checkedAnswer, 'answer', body, before);

const WRONG = /For a random input, the code gives the wrong answer/;
const NOT_REFUSED = /gives an answer, where it must refuse/;
const BROKEN = /^Invalid curve: .*key is confirmed/;

describeAnswers(onCurve, {
  right: {
    'solving the equation for b': check(`
      const field three = {3};
      field cubic, b;
      field_multiply(cubic, x, x);
      field_subtract(cubic, cubic, three);
      field_multiply(cubic, cubic, x);
      field_multiply(b, y, y);
      field_subtract(b, b, cubic);
      for (int i = 0; i < 8; i++)
        if (b[i] != curve_b[i]) return false;
      return true;`),
  },
  wrong: {
    'the starting code, which does nothing': [onCurve.task.start, NOT_REFUSED],
    'a hard-coded refusal': [check('return false;'), WRONG],
    'an equation without b': [onCurve.solution.replace(/.*curve_b\);/, ''), WRONG],
    'a comparison of one word': [
      onCurve.solution.replace('!field_differs(left, right)', 'left[0] == right[0]'),
      /b differs only in bit 240, the code gives an answer/,
    ],
  },
});

describeAnswers(checkedAnswer, {
  right: {
    'a check of the device’s own copy, after its last use': answer(
      `
      multiply_by_key(result, point);
      return projective_error(&base_point) == 0;`,
      '#include "loop.h"',
    ),
  },
  wrong: {
    'the starting code': [checkedAnswer.task.start, BROKEN],
    'code that does nothing': [answer('return true;'), WRONG],
    'a hard-coded result': [answer('for (int i = 0; i < 64; i++) result[i] = i;\nreturn true;'), WRONG],
    'a second check of the input': [
      checkedAnswer.task.start.replace('return true', 'return is_on_curve(point)'),
      BROKEN,
    ],
    'multiplying twice': [
      answer(`
        uint8_t again[64], differences = 0;
        if (!is_on_curve(point)) return false;
        multiply_by_key(result, point);
        multiply_by_key(again, point);
        for (int i = 0; i < 64; i++) differences |= result[i] ^ again[i];
        return differences == 0;`),
      /results are right, but a call takes up to .* and the budget is/,
    ],
  },
});
