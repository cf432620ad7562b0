import { expect, it } from 'vitest';
import { whereLeftOff } from './left-off.ts';

const LESSONS = ['one', 'two', 'three'].map((name) => ({
  name,
  steps: [{ id: 'a' }, { id: 'b' }, { id: 'c' }, { id: 'long', fullSize: true }],
}));

/** `passed` has a letter for each step that is done. */
const progress = (lesson, passed, changedAt, current = 'start') => ({
  lesson,
  current,
  steps: Object.fromEntries([...passed].map((id) => [id, { passed: true, changedAt }])),
});

it.each([
  ['nowhere, for a lesson that was only opened', [progress('two', '')], undefined],
  ['in the lesson last worked on', [progress('one', 'a', 9), progress('two', 'ab', 5)], 'one b'],
  ['at the open step, if it is not done', [progress('one', 'a', 1, 'c')], 'one c'],
  ['after a finished lesson', [progress('one', 'abc', 1)], 'two start'],
  [
    'back at a skipped lesson, after the last',
    [progress('three', 'abc', 2), progress('one', 'abc', 1)],
    'two start',
  ],
  [
    'in the furthest lesson, where no times were saved',
    [progress('two', 'a'), progress('one', 'a')],
    'two b',
  ],
  ['nowhere, once all is done', LESSONS.map(({ name }) => progress(name, 'abc', 1)), undefined],
  ['nowhere, for a lesson that this release lacks', [progress('gone', 'a', 1)], undefined],
])('goes on %s', (_, all, expected) => {
  const place = whereLeftOff(LESSONS, all);
  expect(place && `${place.lesson.name} ${place.step?.id ?? 'start'}`).toBe(expected);
});
