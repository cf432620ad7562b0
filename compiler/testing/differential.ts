// Compares our compiler with the native Clang on random programs.
import { expect } from 'vitest';
import { compile } from '../../lab/compiling/compile.ts';
import type { Job } from '../../lab/workers/job.ts';
import type { Target } from '../commands.ts';
import { isError } from '../diagnostics.ts';
import { compileNatively } from './native.ts';
import { callsFor, sourceFor } from './random-program.ts';
import { runCalls } from './running.ts';

export async function expectNativeResults(job: Job, seeds: number[], target: Target): Promise<void> {
  const sources = sourceFor(seeds);
  const compiling = compile(job, sources, target);
  const results = async (elf) =>
    (await runCalls(elf, target.cpu, callsFor(seeds))).calls.map(({ text, stop, low, high }) => ({
      text,
      stop,
      low,
      high,
    }));
  const expected = await results(compileNatively(sources, target));
  const { elf, diagnostics } = await compiling;
  expect(diagnostics.filter(isError)).toEqual([]);
  expect(expected.filter(({ stop }) => stop !== 'returned')).toEqual([]);
  expect(await results(elf)).toEqual(expected);
}
