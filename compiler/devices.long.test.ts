import { describe, expect, it } from 'vitest';
import { CPUS } from '../emulator/machine.ts';
import { LEVELS } from './levels.ts';
import { compiler } from './testing/compiling.ts';
import { compileBoth, runWorkload, WORKLOADS } from './testing/devices.ts';

const { job } = compiler();

describe.each(Object.entries(WORKLOADS))('the C of %s', (build, workloads) => {
  it.each(CPUS.flatMap((cpu) => LEVELS.map((level) => [cpu, level])))(
    'gives the native Clang’s results on the %s at -O%s',
    async (cpu, level) => {
      const { ours, native } = await compileBoth(job, build, { cpu, level });
      for (const workload of workloads) {
        const results = new Set();
        for (const matching of build === 'x448' ? [0, 3] : [0, 3, 64]) {
          const { outputs } = await runWorkload(native, cpu, workload, matching);
          expect((await runWorkload(ours, cpu, workload, matching)).outputs).toEqual(outputs);
          results.add(outputs.join());
        }
        expect(results.size, `${workload.device} gives more than one result`).toBeGreaterThan(1);
      }
    },
  );
});
