import { describeAnswers, withBody } from '../testing/answers.ts';
import { refreshFirst } from './writing.ts';

const refresh = (body) => withBody(refreshFirst, 'refresh', body);

const WRONG = /the code gives the wrong answer/;
const BROKEN = /^CPA on a pairing: /;

describeAnswers(refreshFirst, {
  right: {
    'a new split, whose first share is the random point itself': refresh(`
      g1_jacobian fresh, old = {first->x, first->y, FP_ONE};
      draw_step(&fresh);
      take_from_share(second, &fresh);
      add_to_share(second, &old);
      g1_to_affine(first, &fresh);`),
  },
  wrong: {
    'the starting code, which does nothing': [refreshFirst.task.start, BROKEN],
    'hard-coded shares': [refresh('*first = *second = G1_GENERATOR;'), WRONG],
    'a step that is added to both': [
      refreshFirst.solution.replace('take_from_share(second', 'add_to_share(second'),
      WRONG,
    ],
    'a fixed step': [
      refreshFirst.solution.replace(
        'draw_step(&step);',
        'step = (g1_jacobian){G1_GENERATOR.x, G1_GENERATOR.y, FP_ONE};',
      ),
      BROKEN,
    ],
  },
});
