import { afterEach, expect, it, vi } from 'vitest';
import { platform } from '#platform';
import { assemble } from '../../emulator/testing/gcc.ts';
import { openScope } from '../scope/scope.ts';
import { statisticsOn } from '../statistics/shared.ts';
import { onFirmware } from '../testing/firmware.ts';
import { Pool, withJob } from '../workers/pool.ts';
import { limitMemory } from './memory.ts';

afterEach(() => {
  limitMemory('full');
  vi.restoreAllMocks();
});

/** Each turn takes four cycles. */
function scopeOnLoop(job, turns) {
  const file = assemble(`ldr r0, =${turns}; 1: subs r0, #1; bne 1b; bx lr`);
  return openScope(job, onFirmware(file, ['main()'], { noise: 0, traces: 32 }));
}

it('the 256 MiB mode takes two workers of many', () => {
  vi.spyOn(platform, 'coreCount', 'get').mockReturnValue(12);
  const pool = new Pool();
  expect(pool.size).toBe(8);
  limitMemory('small');
  expect(pool.size).toBe(2);
});

it('it refuses, by name, a correlation and an overlay that would fit in 1 GiB', async () => {
  limitMemory('small');
  await withJob(1, async (job) => {
    expect(() => statisticsOn(job).correlation(8187, 16)).toThrow(/256 MiB mode.*such as 0:8186/);
    const scope = await scopeOnLoop(job, 1_500_000);
    await expect(scope.overlay(32)).rejects.toThrow(/256 MiB mode. Choose fewer traces/);
  });
});

it('it holds on the workers, which refuse a longer trace', async () => {
  limitMemory('small');
  await withJob(1, (job) =>
    expect(scopeOnLoop(job, 15_000_000)).rejects.toThrow(/40,000,000 samples in the 256 MiB mode/),
  );
});
