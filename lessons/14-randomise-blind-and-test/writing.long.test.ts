import { describeAnswers, withBody } from '../testing/answers.ts';
import { randomPoint } from './writing.ts';

const randomise = (body) => withBody(randomPoint, 'randomise', body);

const WRONG = /the code gives the wrong answer/;
const LEAKS = /The power here depends on the input/;

describeAnswers(randomPoint, {
  right: {
    'a random square as the denominator': randomise(`
      field.square(z, lambda);
      field.multiply(x, z, x);`),
  },
  wrong: {
    'the starting code, which does nothing': [randomPoint.task.start, LEAKS],
    'a hard-coded point': [randomise('field_set(x, 5);'), WRONG],
    'a random numerator alone': [randomise('field.multiply(x, x, lambda);'), WRONG],
    'a factor that is the same in every call': [
      randomise(`
        field_set(z, 123456789);
        field.multiply(x, x, z);`),
      LEAKS,
    ],
  },
});
