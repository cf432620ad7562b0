// Shorthands for running a little firmware in a test.
import { readFileSync } from 'node:fs';
import { parseCall } from '../firmware/call.ts';
import { parseElf } from '../firmware/elf.ts';
import { Program } from '../firmware/program.ts';
import { functionAddress } from '../firmware/symbols.ts';
import { Machine } from '../machine.ts';
import { Instrument } from '../tracing/instrument.ts';
import { MODELS, UNITS } from '../tracing/models.ts';
import { recordCall } from '../tracing/recorder.ts';
import { WHOLE_CALL } from '../tracing/window.ts';
import { assemble } from './gcc.ts';

const emulator = new WebAssembly.Module(readFileSync('build/emulator.wasm'));

export const openMachine = (cpu = 'm4') => Machine.open(emulator, cpu);

/** `firmware` is assembly or an ELF file. */
export async function load(firmware, { cpu = 'm4', call = 'main(buf:memory:256)' } = {}) {
  const elf = typeof firmware === 'string' ? assemble(firmware) : firmware;
  return new Program(await openMachine(cpu), parseElf(elf), [parseCall(call)]);
}

/** Starts the program's call and records it. Samples are in leaked bits. */
export function record(
  program,
  {
    model = MODELS.weight,
    noise = 0,
    window = WHOLE_CALL,
    lateness = 0,
    limit = 1e8,
    noiseKey = new Uint8Array(16),
  } = {},
) {
  const instrument = new Instrument(program.machine, model, noise);
  if (typeof window === 'string') window = [functionAddress(program.firmware, window)];
  program.start(0);
  const recording = recordCall(program, limit, { instrument, window, noiseKey, lateness });
  const samples = [];
  for (;;) {
    const { done, value } = recording.next();
    if (done) return { ...value, samples };
    for (const sample of value) samples.push(sample / instrument.scale);
  }
}

export async function trace(firmware, options = {}) {
  return record(await load(firmware, options), options);
}

/** A model with one term and no bases, so that a sample is that term's count. */
export function only(term) {
  return {
    ...MODELS.weight,
    terms: [{ term, weight: 1, lag: 0 }],
    bases: Object.fromEntries(UNITS.map((unit) => [unit, 0])),
  };
}
