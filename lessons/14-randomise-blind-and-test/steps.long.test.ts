import { expect, it } from 'vitest';
import { withJob } from '../../lab/workers/pool.ts';
import { checkLesson } from '../check.ts';
import { lesson } from './steps.ts';

it('the full-size step judges rightly on a hundredth of its traces', async () => {
  const step = lesson.steps.find(({ fullSize }) => fullSize);
  const steps = [{ ...step, fullSize: false, bench: () => ({ ...step.bench(), traces: 100 }) }];
  expect(await withJob(2, (_job, pool) => checkLesson(pool, undefined, { ...lesson, steps }, 1))).toEqual([]);
});
