import { describe, expect, it } from 'vitest';
import { findLesson, LESSONS } from './course.ts';
import { no, yes } from './judging.ts';
import { isDefence } from './lesson.ts';
import { allowingForLuck, objectionTo, tidied } from './play.ts';

const stepOf = (lesson, id) => findLesson(lesson).steps.find((step) => step.id === id);

it.each([
  ['invalid-curves', 'other-curve', 13.6, false],
  ['invalid-curves', 'other-curve', -14, true],
  ['split-and-refresh', 'adds-up', 63.6, false],
  ['split-and-refresh', 'shares', 1.9, true],
  ['second-order-and-templates', 'noise', 6.5, true],
])('%s, %s: %d is an answer: %s', (lesson, id, number, isAnswer) => {
  expect(objectionTo(stepOf(lesson, id).task, number) === undefined).toBe(isAnswer);
});

it.each([
  ['masking-hiding-and-tvla', 'transitions', 'Mix_columns ', 'mix_columns'],
  ['a-pin-digit-by-digit', 'early-exit', '2718 2819', '27182819'],
  ['flipping-key-bits', 'weight', '0 And 1', '0 and 1'],
])('%s, %s: reads “%s”', (lesson, id, typed, read) => {
  expect(tidied(stepOf(lesson, id).task, typed)).toBe(read);
});

describe('on a rare key', () => {
  const steps = LESSONS.flatMap((lesson) => lesson.steps).filter(
    (step) => typeof step.solution !== 'function' && !isDefence(step),
  );

  it('a solution that fails is offered a new key', () => {
    for (const step of steps)
      expect(allowingForLuck(step, step.solution, no('Lost.')), step.id).toMatchObject({
        passed: false,
        unlucky: true,
      });
  });

  it('a wrong option that works does not pass, and every right one does', () => {
    for (const step of steps.filter(({ task }) => task.kind === 'choice'))
      expect(allowingForLuck(step, step.mistake, yes('Won.')).passed, step.id).toBe(false);
    for (const option of ['blindScalar', 'blindPoint', 'randomizePoint'])
      expect(allowingForLuck(stepOf('spa-on-double-and-add', 'randomise'), option, yes('Held.')).passed).toBe(
        true,
      );
  });

  const resultsOf = (frame, rest) => {
    const side = { frames: [frame], ...rest };
    return { side, sides: [side, side] };
  };

  it.each([0, 1])('a key rate of %i at every noise is bad luck', (rate) => {
    const curves = [1, 2, 3].map((noise) => ({ noise, runs: 2, keyRate: [rate] }));
    const results = resultsOf({ view: 'success', curves });
    const step = stepOf('the-swap-and-the-loop-abort', 'operands');
    expect(step.judge(step.solution(results), results)).toMatchObject({ passed: false, unlucky: true });
  });

  it('a false alarm does not lengthen the stretch that leaks', () => {
    const t = new Float64Array(513).fill(9, 64, 224).fill(9, 500, 501);
    const stages = [{ name: 'ladder_loop', from: 0, to: 513, leaking: { from: 64, to: 501 } }];
    const results = resultsOf({ view: 'tvla', t, threshold: 6, stages }, { sampleCount: 513 });
    expect(stepOf('randomise-blind-and-test', 'short-blind').solution(results)).toBe(160);
  });

  it('either of two stages that tie is the leakiest', () => {
    const stages = ['first', 'second'].map((name) => ({ name, leakingSamples: 7 }));
    expect(
      stepOf('randomise-blind-and-test', 'whole-call').judge('second', resultsOf({ view: 'tvla', stages }))
        .passed,
    ).toBe(true);
  });
});

it('no hint points to a side of the screen, which a phone does not have', () => {
  const hints = LESSONS.flatMap(({ steps }) => steps.flatMap((step) => step.hints));
  expect(
    hints.filter((hint) => /(left|right)(-hand)? (chart|count)|device on the (left|right)/.test(hint)),
  ).toEqual([]);
});
