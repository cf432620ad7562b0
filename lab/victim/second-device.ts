import { toHex } from '../../common/hex.ts';
import { type Device, editedDevice } from '../core/device.ts';
import { defineExperiment, type Experiment, type Settings } from '../core/experiment.ts';
import type { Changes, Debugged, Script } from '../core/second-device.ts';
import type { SecondDevice, Target } from '../core/target.ts';
import type { Job } from '../workers/job.ts';
import type * as tasks from './tasks.ts';

/** The seed of a second device. Being fixed, it makes a file give the same result as its device. */
const OWN_SEED = 2 ** 52;

/** The first call of this very experiment, under the debugger. */
export function debugExperiment(job: Job, experiment: Experiment, script: Script): Promise<Debugged> {
  return job.run<typeof tasks>('victim').debugFirstCall(experiment, script);
}

/** Another of our devices has the victim's edits, if the two are one build. */
function builtLike(like: Settings, other: Device, switches: Record<string, string> = {}): Device {
  const { build, code, image } = like.device;
  const isSameBuild = other.build?.(switches) === build?.(like.switches ?? {});
  return code && isSameBuild ? editedDevice(other, { ...code, calls: undefined }, image) : other;
}

/** `like` may be the victim's whole experiment. Neither its key nor its seed is used. */
export function secondDeviceLike(
  job: Job,
  like: Settings,
  openTarget: (job: Job, experiment: Experiment) => Promise<Target>,
): SecondDevice {
  const seed = like.seed === OWN_SEED ? OWN_SEED + 1 : OWN_SEED;

  /** With an exact trigger, and no faults. */
  function exact({ key, input, device, switches, window }: Changes): Settings {
    return {
      device: device ? builtLike(like, device, switches) : like.device,
      switches: device ? switches : { ...like.switches, ...switches },
      cpu: like.cpu,
      model: like.model,
      noise: like.noise,
      limit: like.limit,
      jitter: 0,
      seed,
      window,
      key: key && toHex(key),
      input: input && toHex(input),
      inputs: input ? 'fixed' : 'random',
    };
  }

  return {
    async open({ key, traces = 5000, switches }) {
      const experiment = switches
        ? defineExperiment(exact({ key, switches }), 'start')
        : defineExperiment({ ...like, key: toHex(key), inputs: 'random', seed, traces });
      return openTarget(job, experiment);
    },
    async debug({ device, ...script }) {
      const settings = exact({ device, ...script });
      return debugExperiment(
        job,
        defineExperiment({ ...settings, window: script.window ?? like.window }),
        script,
      );
    },
  };
}
