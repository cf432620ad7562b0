// How a student would fare who chose options by their look alone.
import { sumOf } from '../../common/arrays.ts';
import { predictionOptions, taskOptions } from '../options.ts';

export const KINDS = { predictions: predictionOptions, choices: taskOptions };

/** Where the right option depends on the student's key, no look can give it away. */
export const questionsIn = (lessons, optionsOf) =>
  lessons
    .flatMap(({ name, steps }) =>
      steps.map((step) => ({ at: `${name}/${step.id}`, options: optionsOf(step) })),
    )
    .filter(({ options }) => options.some(({ isRight }) => isRight));

const lengthOf = ({ label }) => label.replaceAll('`', '').length;

const byLength = (extreme) => (options) =>
  options.filter((option) => lengthOf(option) === extreme(...options.map(lengthOf)));

/** Each gives the options among which it would pick at random. */
export const BY_LENGTH = { longest: byLength(Math.max), shortest: byLength(Math.min) };
export const BY_PLACE = {
  first: (options) => options.slice(0, 1),
  second: (options) => options.slice(1, 2),
  third: (options) => (options.length > 2 ? options.slice(2, 3) : options),
  last: (options) => options.slice(-1),
};

export const shareRight = (options) => options.filter(({ isRight }) => isRight).length / options.length;

/** `limit` is what a random pick scores on average, and one standard deviation of that. */
export function scoreOf(questions, pick) {
  const chances = questions.map(({ options }) => shareRight(options));
  const chance = sumOf(chances);
  return {
    score: sumOf(questions.map(({ options }) => shareRight(pick(options)))),
    chance,
    limit: chance + Math.sqrt(sumOf(chances.map((each) => each * (1 - each)))),
  };
}
