import { expect, it } from 'vitest';
import { withJob } from '../../lab/workers/pool.ts';
import { checkLesson } from '../check.ts';
import { lesson } from './steps.ts';

it('leaves some bytes without a ghost on a seed where 200 traces leave none', async () => {
  const steps = lesson.steps.filter(({ id }) => id === 'ghosts');
  const failures = await withJob(1, (_job, pool) => checkLesson(pool, undefined, { ...lesson, steps }, 1006));
  expect(failures).toEqual([]);
});
