import { type FileHandle, open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { fromWords } from '../../common/numbers.ts';
import { describeStrike } from '../../emulator/faults/strikes.ts';
import { coreName } from '../../emulator/machine.ts';
import type { Sampling } from '../../emulator/tracing/recorder.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { HEADER_SIZE, npyHeader } from '../../lab/traces/formats/npy.ts';
import { bytesOf } from '../../lab/traces/tables/elements.ts';
import { MOST_FILE_BYTES } from '../../lab/traces/tables/source.ts';
import { firmwareOf } from '../../lab/victim/images.ts';
import type { CallResult } from '../../lab/victim/results.ts';
import { Rig } from '../../lab/victim/rig.ts';
import { Appender } from '../support/appender.ts';
import { saveFile } from '../support/disk.ts';
import { addSharedOptions, type SharedOptions } from '../support/options.ts';
import { report, returnFields, table } from '../support/report.ts';
import { findExperiment } from '../support/subject.ts';

/** A file that grows to this size may be of a call that never ends, so that is found out first. */
const SUSPICIOUS_BYTES = 2 ** 30;

/** Enough to see where a call hung. */
const SAMPLES_OF_A_HANG = 1_000_000;

/** Runs to the end, or until `take` returns a result. Now and then it lets Ctrl-C through. */
async function drive(
  call: Sampling<CallResult>,
  take?: (samples: Int16Array) => Promise<CallResult | undefined>,
): Promise<CallResult> {
  for (let lots = 1; ; lots++) {
    const { done, value } = call.next();
    if (done) return value;
    const early = await take?.(value);
    if (early) return early;
    if (lots % 32 === 0) await setImmediate();
  }
}

async function runUnrecorded(experiment: Experiment): Promise<CallResult> {
  return drive((await Rig.open(experiment)).call(0, false));
}

/** Samples are in leaked bits: int16 where they are all whole numbers, and float32 otherwise. */
async function runRecorded(
  experiment: Experiment,
  file: FileHandle,
): Promise<CallResult & { samples: number }> {
  const rig = await Rig.open(experiment);
  const [type, size] = rig.instrument.scale === 1 ? (['<i2', 2] as const) : (['<f4', 4] as const);
  let samples = 0;

  const appender = new Appender(file);
  await appender.append(npyHeader(type, [0]));
  const result = await drive(rig.call(0, true), async (lot) => {
    await appender.append(bytesOf(type === '<i2' ? lot : rig.instrument.inBits(lot)));
    const before = samples * size;
    samples += lot.length;
    if (samples * size > MOST_FILE_BYTES)
      throw new UserError('The trace would pass the limit of 16 GiB. Choose a shorter window.');
    if (before >= SUSPICIOUS_BYTES || samples * size < SUSPICIOUS_BYTES) return undefined;
    const ahead = await runUnrecorded(experiment);
    return ahead.ending === 'hung' ? ahead : undefined;
  });
  await appender.finish();

  if (result.ending === 'hung') samples = Math.min(samples, SAMPLES_OF_A_HANG);
  await file.truncate(HEADER_SIZE + samples * size);
  await file.write(npyHeader(type, [samples]), 0, HEADER_SIZE, 0);
  return { ...result, samples };
}

function runToFile(experiment: Experiment, path: string): Promise<CallResult & { samples: number }> {
  return saveFile(path, async (draft) => {
    const file = await open(draft.path, 'w');
    return runRecorded(experiment, file).finally(() => file.close());
  });
}

/** `42 (0x0000002a)`. */
function describeWords(words: number[]): string {
  const value = fromWords(words);
  return `${value} (0x${value.toString(16).padStart(8 * words.length, '0')})`;
}

async function run(device: string, options: SharedOptions & { out?: string }): Promise<void> {
  const experiment = await findExperiment(device, options, {
    traces: 1,
    inputs: options.input === undefined ? 'random' : 'fixed',
  });
  const result: CallResult & { samples?: number } = await (options.out === undefined
    ? runUnrecorded(experiment)
    : runToFile(experiment, options.out));

  const { instructions, cycles, crash, returned, samples, alarm } = result;
  const firmware = await firmwareOf(experiment);
  const faults = result.strikes.map((strike) => describeStrike(firmware, strike));
  const aimed = experiment.faults.length;
  const landed = faults.length;
  const input = toHex(result.input);
  const output = result.output && toHex(result.output);
  const { cpu } = experiment;
  // Of a function that returns nothing, it is whatever r0 was left with.
  const words = returned !== null && result.result.length === 0 ? [returned] : result.result;
  const rows = {
    core: coreName(cpu),
    input,
    output,
    return: experiment.device.own && returned !== null && describeWords(words),
    instructions: formatCount(instructions),
    'modelled cycles': formatCount(cycles),
    alarm: alarm && 'raised',
    trace: samples !== undefined && `${formatCount(samples)} samples in ${options.out}`,
  };
  report(
    options.json,
    {
      cpu,
      input,
      output,
      ...(experiment.device.own && (returned === null ? { return: null } : returnFields(words))),
      instructions,
      cycles,
      samples,
      alarm,
      faults,
      crash,
    },
    table(Object.entries(rows).flatMap(([name, value]) => (value ? [[name, value]] : []))),
    faults.join('\n'),
    landed < aimed ? `Faults that landed: ${landed} of ${aimed}.` : null,
    crash && `The device ${crash}`,
  );
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run one call, and record it if asked')
    .argument('<device>', 'a name from `leaklab list`, or your firmware')
    .option('--input <hex>', "the call's input (default: the seed picks one)")
    .option('--out <file>', 'write the trace as .npy, in leaked bits');
  addSharedOptions(command).action(run);
}
