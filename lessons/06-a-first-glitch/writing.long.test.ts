import { describeAnswers, withBody } from '../testing/answers.ts';
import { hardenedLock } from './writing.ts';

const lock = (body) => withBody(hardenedLock, 'check_pin', body);

const OPENED = /faults? here opened the lock/;

describeAnswers(hardenedLock, {
  right: {
    'a count of the comparisons that agree, which is tested twice': lock(`
      volatile int agreed = 0;
      *accepted = 0;
      agreed += compare(pin, typed) == SAME;
      agreed += compare(pin, typed) == SAME;
      if (agreed != 2) return;
      if (agreed != 2) return;
      *accepted = 1;`),
  },
  wrong: {
    'the starting code': [hardenedLock.task.start, OPENED, '*accepted = 0'],
    'code that does nothing': [lock(''), /For the right input, the code gives the wrong answer/],
    'a hard-coded PIN': [
      lock('*accepted = compare((const uint8_t *)"27182818", typed) == SAME;'),
      /For the right input, the code gives the wrong answer/,
    ],
    'one comparison, tested twice': [
      lock(`
        *accepted = 0;
        volatile int result = compare(pin, typed);
        if (result != SAME) return;
        if (result != SAME) return;
        *accepted = 1;`),
      OPENED,
    ],
    'two comparisons in a lock that starts open': [
      lock(`
        *accepted = 1;
        if (compare(pin, typed) != SAME || compare(pin, typed) != SAME) *accepted = 0;`),
      OPENED,
      '*accepted = 0',
    ],
  },
});
