// Runs a set-up: the same analysis on each of its devices.
import { type Device, findDevice } from '../../core/device.ts';
import type { Experiment } from '../../core/experiment.ts';
import { experimentsOf, type Setup } from '../../core/setup.ts';
import { describeSwitch } from '../../core/switch-words.ts';
import type { Target } from '../../core/target.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import type { Job, Pool } from '../../workers/pool.ts';
import { Playback, type PlaybackOptions, type Subject } from './playback.ts';

export interface Side extends Subject {
  device: Device;
  experiment: Experiment;
}

function sideOf(experiment: Experiment): Side {
  const device = findDevice(experiment.device as string);
  const changed = Object.entries(experiment.switches).filter(
    ([name, value]) => value !== device.switches[name]?.[0],
  );
  const title = [device.title, ...changed.map(([name, value]) => describeSwitch(name, value))].join(', ');
  return { title, device, experiment, traceCount: experiment.traces, frames: [] };
}

export class Comparison extends Playback<Side, Setup> {
  constructor(pool: Pool, setup: Setup, options?: PlaybackOptions) {
    super(pool, setup, (analysis) => experimentsOf(setup, analysis.needs(setup)).map(sideOf), options);
  }

  protected async openTarget(
    job: Job,
    { experiment }: Side,
  ): Promise<{ target: Target; experiment: Experiment }> {
    const measured = this.analysis.takesNoTraces ? { ...experiment, window: '0:1' } : experiment;
    return { target: await openDeviceTarget(job, measured), experiment };
  }
}
