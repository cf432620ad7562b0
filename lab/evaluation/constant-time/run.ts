import type { DeviceContext } from '../context.ts';
import type { constantTime } from './analysis.ts';
import { checkConstancy, type ConstancyFrame } from './check.ts';

export async function* run(
  context: DeviceContext<typeof constantTime>,
): AsyncGenerator<ConstancyFrame, void> {
  const { job, experiment, options } = context;
  const plan = { only: options.vary, allow: options.allow?.split('\n') };
  for await (const result of checkConstancy(job, experiment, plan)) yield { ...result, view: 'constancy' };
}
