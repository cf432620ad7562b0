import { describe, expect, it } from 'vitest';
import { findLesson, LESSONS } from './course.ts';
import { predictionOptions } from './options.ts';
import { BY_LENGTH, BY_PLACE, KINDS, questionsIn, scoreOf } from './testing/guessing.ts';

describe.each(Object.entries(KINDS))('across the course’s %s', (_kind, optionsOf) => {
  const questions = questionsIn(LESSONS, optionsOf);

  it.each(Object.entries({ ...BY_PLACE, ...BY_LENGTH }))(
    'choosing the %s option does no better than chance',
    (_name, pick) => {
      const { score, limit } = scoreOf(questions, pick);
      expect(questions.length).toBeGreaterThan(30);
      expect(score).toBeLessThanOrEqual(limit);
    },
  );
});

it('a prediction that was stored as an index still means the same option', () => {
  const step = findLesson('reading-a-trace').steps[0];
  const shown = Object.fromEntries(predictionOptions(step).map(({ value, label }) => [value, label]));
  expect(shown).toEqual({ ...step.prediction.options });
});
