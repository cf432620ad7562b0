// Our own cryptosystems, as inputs for both compilers.
import { itemAt } from '../../common/arrays.ts';
import { parseCall, type Role, roleSize } from '../../emulator/firmware/call.ts';
import type { Cpu } from '../../emulator/machine.ts';
import { randomWords } from '../../emulator/testing/random-words.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { compile, sourcesOfBuild } from '../../lab/compiling/compile.ts';
import type { Job } from '../../lab/workers/job.ts';
import type { Target } from '../commands.ts';
import { compileNatively } from './native.ts';
import { runCalls } from './running.ts';

export interface Workload {
  device: string;
  switches?: Record<string, string>;
}

const variants = (device: string, name: string, values: string[]): Workload[] =>
  values.map((value) => ({ device, switches: { [name]: value } }));

/** By build. */
export const WORKLOADS: Record<string, Workload[]> = {
  aes: [
    ...['plain', 'shuffled', 'delayed'].map((name) => ({ device: `aes/${name}` })),
    ...variants('aes/masked', 'masks', ['shared', 'per-round', 'per-byte']),
  ],
  pin: ['early-exit', 'constant-time', 'hardened'].map((name) => ({ device: `pin/${name}` })),
  licence: variants('example/licence', 'version', ['draft', 'no-exit', 'ternary', 'arithmetic', 'hardened']),
  x448: [
    { device: 'x448/ladder', switches: { field: 'c' } },
    {
      device: 'x448/ladder',
      switches: { field: 'c', randomizePoint: 'true', blindBits: '64', maskedSwap: 'true' },
    },
    { device: 'x448/always-add', switches: { field: 'c' } },
  ],
};

/** All of a build's C, by each compiler. */
export async function compileBoth(
  job: Job,
  build: string,
  target: Target,
): Promise<{ ours: Uint8Array; native: Uint8Array }> {
  const sources = await sourcesOfBuild(build);
  const { elf, diagnostics } = await compile(job, sources, { ...target, onto: build });
  if (!elf || diagnostics.length > 0) throw new Error(JSON.stringify(diagnostics));
  return { ours: elf, native: compileNatively(sources, target) };
}

/** So many bytes of the input are the right ones, so that a lock can open. */
export async function runWorkload(
  elf: Uint8Array,
  cpu: Cpu,
  workload: Workload,
  matching = 0,
): Promise<{ outputs: Uint8Array; cycles: number }> {
  const { device, switches } = experimentOn(workload);
  const texts = device.calls(switches);
  const word = randomWords(matching + 1);
  const bytesFor = (role: Role) => Uint8Array.from({ length: roleSize(texts.map(parseCall), role) }, word);
  const key = bytesFor('key');
  const input = bytesFor('input');
  const rightInput = (await device.rightInput?.(key, switches)) ?? key;
  input.set(rightInput.subarray(0, matching));
  const { calls, outputs } = await runCalls(elf, cpu, texts, { key, input, random: bytesFor('random') });
  const unfinished = calls.find(({ stop }) => stop !== 'returned');
  if (unfinished) throw new Error(`${unfinished.text} did not return: ${unfinished.stop}.`);
  return { outputs, cycles: itemAt(calls, calls.length - 1).cycles };
}
