import { expect, it } from 'vitest';
import { withJob } from '../../workers/pool.ts';
import { Demonstration } from './demonstration.ts';

it.each([false, true])('begins with the very trace that Home shows before it (masked: %s)', (isMasked) =>
  withJob(1, async (job, pool) => {
    const chip = { seed: 7, isMasked };
    const demonstration = new Demonstration(pool, chip);
    await demonstration.step();
    demonstration.cancel();
    expect(await job.run('running/live').firstTrace(chip)).toEqual(
      demonstration.state.sides[0].frames[0].latest,
    );
  }),
);
