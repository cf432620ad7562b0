// Our back end against native Unicorn, on random instructions.
import { expect } from 'vitest';
import { CPUS } from '../machine.ts';
import { probeFor } from '../tracing/instrument.ts';
import { MODELS } from '../tracing/models.ts';
import { ENCODINGS } from './encodings.ts';
import { openMachine } from './harness.ts';
import { mapRegions, runNative, setRegisters, stateOf } from './native.ts';
import { countIn, randomRound } from './random-code.ts';
import { randomWords } from './random-words.ts';

const CASES_PER_ROUND = 4000;
const MEMORY_FAULTS = ['read-unmapped', 'write-unmapped', 'write-protected', 'unaligned'];

async function runOurs(cpu, { cases, regions }) {
  const machine = await openMachine(cpu);
  mapRegions(machine, regions);
  machine.setProbe(probeFor(MODELS.bench));
  const start = machine.snapshot();
  return cases.map((each, index) => {
    machine.restore(start);
    setRegisters(machine, each.registers);
    const stop = machine.run({ instructions: 1000, recording: index % 2 === 0 });
    return { ...each, stop, instructions: machine.instructions, state: stateOf(machine, regions) };
  });
}

/** Leaves out endless loops, runs through random data, and where we differ from Unicorn on purpose. */
function isComparable(cpu, { parts, stop, instructions }) {
  if (
    stop === 'limit' ||
    stop === 'paused' ||
    instructions > countIn(parts.flatMap(({ halfwords }) => halfwords))
  )
    return false;
  if (MEMORY_FAULTS.includes(stop) && parts.some(({ name }) => name === 'it')) return false;
  if (stop === 'unaligned') return cpu === 'm0';
  return ['breakpoint', 'undefined', ...MEMORY_FAULTS].includes(stop);
}

export async function expectNativeStates(cpu, count) {
  const random = randomWords(CPUS.indexOf(cpu) + 1);
  const compared = new Map();
  let total = 0;
  while (total < count) {
    const round = randomRound(cpu, random, CASES_PER_ROUND);
    const ours = (await runOurs(cpu, round)).filter((each) => isComparable(cpu, each));
    expect(ours.length).toBeGreaterThan(CASES_PER_ROUND / 2);
    const native = runNative(
      cpu,
      round.regions,
      ours.map(({ registers }) => registers),
    );

    for (const [index, { parts, stop, state, instructions }] of ours.entries()) {
      const { registers, memoryHash } = native[index];
      const code = parts
        .map(({ name, halfwords }) => `${name} ${halfwords.map((half) => half.toString(16))}`)
        .join('; ');
      expect(stop, code).toBe(native[index].stop);
      // Native Unicorn goes on past a memory fault for a while, so its state then says nothing.
      if (MEMORY_FAULTS.includes(stop)) continue;
      expect(state, code).toEqual({ registers, memoryHash });
      total += instructions;
      if (stop === 'breakpoint')
        for (const { name } of parts) compared.set(name, (compared.get(name) ?? 0) + 1);
    }
  }
  for (const name of [...Object.keys(ENCODINGS[cpu]), ...(cpu === 'm0' ? [] : ['it'])]) {
    expect(compared.get(name), name).toBeGreaterThan(count / 2500);
  }
}
