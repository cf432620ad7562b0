import { describeAnswers, withBody } from '../testing/answers.ts';
import { constantTime } from './writing.ts';

const lock = (body) => withBody(constantTime, 'pins_match', body);

describeAnswers(constantTime, {
  right: {
    'a sum of squared differences': lock(`
      uint32_t sum = 0;
      for (int i = 0; i < 8; i++) sum += (typed[i] - pin[i]) * (typed[i] - pin[i]);
      return (sum - 1) >> 31;`),
  },
  wrong: {
    'the starting code': [constantTime.task.start, /branch here depends/, 'if (typed[i] != pin[i])'],
    'code that does nothing': [lock('return 0;'), /For the right input, the code gives the wrong answer/],
    'a hard-coded PIN': [
      lock(`
        uint8_t differences = 0;
        for (int i = 0; i < 8; i++) differences |= typed[i] ^ "27182818"[i];
        return differences == 0;`),
      /For the right input, the code gives the wrong answer/,
    ],
    'an early exit from the other end': [
      lock(`
        for (int i = 7; i >= 0; i--)
          if (typed[i] != pin[i]) return 0;
        return 1;`),
      /branch here depends/,
      'if (typed[i] != pin[i])',
    ],
    'differences that cancel': [
      lock(`
        uint8_t differences = 0;
        for (int i = 0; i < 8; i++) differences ^= typed[i] ^ pin[i];
        return differences == 0;`),
      /the code gives the wrong answer/,
    ],
    'a missing semicolon': [lock('return 0'), /does not compile.*expected ';'/],
    'an endless loop': [lock('for (volatile int i = 0; ; ) i++;'), /does not return/, 'for (volatile'],
  },
});
