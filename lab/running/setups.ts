import { experimentOn } from '../catalogue.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Setup } from '../core/setup.ts';
import { needsOf } from './analyses.ts';

/** A set-up's experiments: one for each of its devices. */
export function experimentsOf(setup: Setup): Experiment[] {
  const { part, inputs, traces } = needsOf(setup);
  const { cpu, key, input, model, noise, jitter, window, seed, faults, faultJitter, faultSuccess } = setup;
  const settings = {
    cpu: cpu ?? undefined,
    key,
    input,
    inputs,
    model,
    noise,
    jitter: jitter ?? undefined,
    window: window ?? undefined,
    seed,
    traces: setup.traces ?? traces,
    faults,
    faultJitter,
    faultSuccess,
  };
  return setup.devices.map(({ name, switches }) =>
    experimentOn({ ...settings, device: name, switches }, part),
  );
}
