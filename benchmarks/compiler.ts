// The modelled cycles of our code generator's output, against the native Clang's with the same flags.
import { sumOf, upTo } from '../common/arrays.ts';
import { compileBoth, runWorkload, WORKLOADS } from '../compiler/testing/devices.ts';
import { compileNatively } from '../compiler/testing/native.ts';
import { callsFor, sourceFor } from '../compiler/testing/random-program.ts';
import { cyclesOfCalls } from '../compiler/testing/running.ts';
import { coreName, type Cpu, CPUS } from '../emulator/machine.ts';
import { compile } from '../lab/compiling/compile.ts';
import type { Job } from '../lab/workers/job.ts';
import { withJob } from '../lab/workers/pool.ts';
import type { Row } from './measure.ts';

const RANDOM_PROGRAMS = 100;
const PROGRAMS_PER_FILE = 10;

async function ratiosOfBuild(job: Job, build: string, cpu: Cpu): Promise<number[]> {
  const { ours, native } = await compileBoth(job, build, { cpu, level: '2' });
  const ratios = [];
  for (const workload of WORKLOADS[build] ?? [])
    ratios.push(
      (await runWorkload(ours, cpu, workload, 8)).cycles /
        (await runWorkload(native, cpu, workload, 8)).cycles,
    );
  return ratios;
}

async function ratiosOfRandomPrograms(job: Job, cpu: Cpu): Promise<number[]> {
  const ratios = [];
  for (let first = 1; first <= RANDOM_PROGRAMS; first += PROGRAMS_PER_FILE) {
    const seeds = upTo(PROGRAMS_PER_FILE).map((index) => first + index);
    const { elf } = await compile(job, sourceFor(seeds), { cpu, level: '2' });
    if (!elf) throw new Error(`The programs from seed ${first} on do not compile.`);
    const native = compileNatively(sourceFor(seeds), { cpu, level: '2' });
    for (const calls of seeds.map((seed) => callsFor([seed])))
      ratios.push((await cyclesOfCalls(elf, cpu, calls)) / (await cyclesOfCalls(native, cpu, calls)));
  }
  return ratios;
}

function summaryOf(ratios: number[]): string {
  const mean = Math.exp(sumOf(ratios.map(Math.log)) / ratios.length);
  return `${mean.toFixed(2)} (${Math.max(...ratios).toFixed(2)})`;
}

export function benchCompiler(): Promise<Row[]> {
  return withJob(1, async (job) => {
    const rows = [];
    for (const cpu of CPUS) {
      const row: Row = { core: coreName(cpu) };
      const all = [];
      for (const build of Object.keys(WORKLOADS)) {
        const ratios = await ratiosOfBuild(job, build, cpu);
        row[build] = summaryOf(ratios);
        all.push(...ratios);
      }
      const random = summaryOf(await ratiosOfRandomPrograms(job, cpu));
      rows.push({ ...row, [`all ${all.length}`]: summaryOf(all), [`${RANDOM_PROGRAMS} random`]: random });
    }
    return rows;
  });
}
