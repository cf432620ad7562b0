import { describe, expect, it } from 'vitest';
import { CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import { experimentOn } from '../../catalogue.ts';
import { tvla } from '../../evaluation/tvla/tvla.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { withJob } from '../../workers/pool.ts';

describe.each(CPUS)('a mask for each byte, on the %s', (cpu) => {
  it.each(MODEL_NAMES)('passes TVLA under %s with 50,000 traces and no noise', async (model) => {
    const settings = { device: 'aes/masked', switches: { masks: 'per-byte' }, inputs: 'fixed-vs-random' };
    const experiment = experimentOn({ ...settings, cpu, model, noise: 0, traces: 50_000 }, 'core');
    const { leaks } = await withJob(2, async (job) =>
      tvla(await openDeviceTarget(job, experiment), statisticsOn(job), 1),
    );
    expect(leaks).toBe(false);
  });
});
