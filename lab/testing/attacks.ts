// Runs attacks on devices as the command line would, with the truth beside the result.
import { findAttack } from '../core/attack.ts';
import { defineExperiment } from '../core/experiment.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { reveal } from '../victim/reveal.ts';
import { withJob } from '../workers/pool.ts';

/** Each attack, and the device that it must break with default settings. */
export const VICTIMS = [
  ['cpa', 'aes/plain'],
  ['dpa', 'aes/plain'],
  ['cpa-last-round', 'aes/plain'],
  ['template', 'aes/plain'],
  ['cpa-second-order', 'aes/masked'],
  ['dfa', 'aes/plain'],
  ['timing', 'pin/early-exit'],
  ['pin-cpa', 'pin/constant-time'],
];

/** The same for attacks on a curve's scalar, which take longer and have tests of their own. */
export const CURVE_VICTIMS = [
  ['spa', 'p256/double-and-add'],
  ['point-cpa', 'p256/uniform'],
  ['doubling', 'p256/always-add'],
  ['zero-value', 'p256/uniform'],
  ['safe-error', 'p256/always-add'],
  ['invalid-curve', 'p256/double-and-add'],
  ['scalar-flip', 'p256/uniform'],
  ['stuck-bit', 'p256/uniform'],
  ['sign-change', 'p256/uniform'],
  ['ladder-cpa', 'x448/ladder'],
  ['swap', 'x448/ladder'],
  ['loop-abort', 'x448/ladder'],
  ['cross-correlation', 'x448/always-add'],
];

/** The same for attacks on pairings. */
export const PAIRING_VICTIMS = [
  ['pairing-cpa', 'mac/plain'],
  ['horizontal', 'mac/shared'],
  ['refresh-rollback', 'kem/beg'],
  ['keygen-spa', 'kem/keygen'],
];

/** The same for attacks on a one-time program's token. */
export const TOKEN_VICTIMS = [
  ['read-twice', 'otp/aes'],
  ['reuse', 'otp/aes'],
  ['adaptive', 'otp/adder'],
];

/** The same for attacks whose aim is not a key. */
export const KEYLESS_VICTIMS = [
  ['glitch', 'pin/early-exit'],
  ['verify-leak', 'mac/shared'],
  ['sampler-leak', 'mac/sampler'],
];

export function experimentFor(name, settings) {
  const { part, traces } = findAttack(name);
  return defineExperiment({ traces, ...settings }, part);
}

/** Gives the last step, with all of them as `steps` and the truth about the last as `truth`. */
export function attackDevice(
  name,
  settings,
  { pace = 'enough', options = {}, prediction, workers = 1 } = {},
) {
  const experiment = experimentFor(name, settings);
  return withJob(workers, async (job) => {
    const context = {
      target: await openDeviceTarget(job, experiment),
      statistics: statisticsOn(job),
      pace,
      options,
      prediction,
    };
    const steps = [];
    for await (const step of findAttack(name).run(context)) steps.push(step);
    return { ...steps.at(-1), steps, truth: await reveal(experiment, steps.at(-1)) };
  });
}
