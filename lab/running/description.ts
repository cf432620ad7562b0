import { toHex } from '../../common/hex.ts';
import { type Experiment, storedForm } from '../core/experiment.ts';
import { trueKey } from '../victim/draws.ts';

/** A firmware's calls are left out with the key and the seed, since a hex: argument may be the key. */
export function describeExperiment(
  experiment: Experiment,
  scale: number,
  includeKey: boolean,
  publicKey?: Uint8Array,
): object {
  const { device, switches, cpu, model, noise, jitter, window, inputs, seed } = storedForm(experiment);
  const { faults, faultJitter, faultSuccess } = experiment;
  const named = typeof device === 'string' || includeKey ? device : { firmware: device.firmware };
  const secrets = includeKey ? { key: toHex(trueKey(experiment)) || null, seed } : {};
  return {
    device: named,
    switches,
    cpu,
    model,
    noise,
    jitter,
    window,
    inputs,
    scale,
    ...(publicKey && { publicKey: toHex(publicKey) }),
    ...(faults.length > 0 && { faults, faultJitter, faultSuccess }),
    ...secrets,
  };
}
