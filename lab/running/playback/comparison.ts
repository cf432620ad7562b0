// Runs a set-up: the same analysis on each of its devices.
import type { Build } from '../../core/build.ts';
import { titleOf } from '../../core/device.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Setup } from '../../core/setup.ts';
import type { Pool } from '../../workers/pool.ts';
import { experimentsOf } from '../setups.ts';
import { Playback, type PlaybackOptions, type Side } from './playback.ts';

export type DeviceSide = Side & { experiment: Experiment };

export function sideOf(experiment: Experiment): DeviceSide {
  const { device, switches, traces } = experiment;
  return { title: titleOf(device, switches), experiment, traceCount: traces, frames: [] };
}

export class Comparison extends Playback<DeviceSide, Setup> {
  constructor(pool: Pool, setup: Setup, options: PlaybackOptions & { builds?: Build[] } = {}) {
    super(pool, setup, experimentsOf(setup, options.builds).map(sideOf), options);
  }

  /** Another run, with the same tools and builds. */
  withChanges(changes: Partial<Setup>): Comparison {
    return new Comparison(this.pool, { ...this.setup, ...changes }, this.options);
  }
}
