import { expect, it } from 'vitest';
import { attackBy, expectBroken } from '../../../testing/curve-faults.ts';

it('reads double-and-always-add across traces, where one set of pairs collides at each step', async () => {
  const { traces, evidence, truth, steps } = await expectBroken('cross-correlation x448/always-add');
  expect([traces, steps.length]).toEqual([10, 5]);
  const [{ x, y, classes }] = evidence;
  const fits = (at) => classes[at] === truth.targets[447 - x[at]];
  const [colliding, others] = [true, false].map((kind) =>
    y.filter((_, at) => x[at] > 0 && fits(at) === kind),
  );
  expect([colliding.length, others.length]).toEqual([446, 446]);
  expect(Math.min(...colliding)).toBeGreaterThan(0.4);
  expect(Math.max(...others.map(Math.abs))).toBeLessThan(0.3);
});

it('asks for enough traces to correlate across', async () => {
  expect(await attackBy('cross-correlation x448/ladder --correlate=across', { traces: 9 })).toMatchObject({
    key: null,
    progress: 1,
    explanation: expect.stringMatching(/at least 10/),
  });
});
