import type { DeviceContext } from '../context.ts';
import { coverageOf, type faultSweep } from './analysis.ts';
import { type FaultMap, mapFaults } from './fault-map.ts';

export type FaultsFrame = FaultMap & { view: 'faults' };

export async function* run(context: DeviceContext<typeof faultSweep>): AsyncGenerator<FaultsFrame, void> {
  const { job, experiment, request, options } = context;
  const plan = { kind: options.kind ?? 'skip', goal: options.goal, coverage: coverageOf(request) };
  for await (const map of mapFaults(job, experiment, plan)) yield { ...map, view: 'faults' };
}
