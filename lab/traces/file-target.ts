// A target whose traces come from a set of files.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { fromHex } from '../../common/hex.ts';
import { type Range, splitRange } from '../../common/range.ts';
import { parseWindow, WHOLE_CALL } from '../../emulator/tracing/window.ts';
import type { Samples } from '../../wasm/analysis/kernels.ts';
import { MOST_TRACES } from '../core/experiment.ts';
import { type Batch, measuredAlike, type SecondDevice, type Target, tracesPerBatch } from '../core/target.ts';
import { discard } from '../platform/memory.ts';
import { cropTraces } from '../statistics/crop.ts';
import { pipelined } from '../workers/pipelined.ts';
import { hasManyKeys } from './key-table.ts';
import type { Meta } from './tables/meta.ts';
import { inUnit } from './tables/reshape.ts';
import { type Contents, readBytes, type Table } from './tables/table.ts';
import { arrange, type TraceSet } from './trace-set.ts';

/** A browser takes milliseconds over each read, however short. */
const BATCHES_PER_READ = 4;

/** But a row that is as large as all those is read by itself. */
function rowsPerRead(tables: (Table | undefined)[]): number {
  const widest = Math.max(...tables.map((table) => table?.width ?? 0));
  return widest > 2 ** 19 ? 1 : BATCHES_PER_READ * tracesPerBatch(widest);
}

function cropFor(text: string | undefined, meta: Meta, traces: Table): Range {
  const window = text === undefined || text === meta.window ? WHOLE_CALL : parseWindow(text);
  if ('function' in window)
    throw new UserError('A trace file does not know its functions. Give the window as FROM:TO in samples.');
  if (window.from >= traces.width) {
    throw new UserError(`The window ${text} is empty: the traces have ${formatCount(traces.width)} samples.`);
  }
  return { from: window.from, to: Math.min(window.to, traces.width) };
}

function checkFinite(samples: Samples, traces: Table, firstRow: number, width: number): void {
  if (samples instanceof Int16Array) return;
  for (let index = 0; index < samples.length; index++) {
    // Past this size, the fourth powers in the statistics would overflow.
    if (Math.abs(samples[index] ?? 0) < 1e60) continue;
    throw new UserError(
      `Trace ${firstRow + Math.floor(index / width)} of ${traces.label} has a sample that is ${samples[index]}.`,
    );
  }
}

/** A second device whose traces, and whose debugger's positions, are cropped as the file's are. */
function croppedAlike(second: SecondDevice | undefined, crop: Range): SecondDevice | undefined {
  const alike = measuredAlike(second, (whole) => ({
    ...whole,
    sampleCount: crop.to - crop.from,
    async *capture(range) {
      for await (const batch of whole.capture(range)) {
        const kept = cropTraces(batch, crop);
        yield { ...batch, ...kept, lengths: batch.lengths.map(() => kept.width) };
      }
    },
  }));
  const debug = alike?.debug;
  if (!debug) return alike;
  return {
    ...alike,
    async debug(script) {
      const debugged = await debug(script);
      return script.window === undefined ? { ...debugged, origin: debugged.origin + crop.from } : debugged;
    },
  };
}

/** Its keys are in a table, or are all this one, in hex. */
export type ProfilingSet = TraceSet & { key?: string };

export interface FileSettings {
  /** Takes only the first so many, and only some samples of each. */
  traces?: number;
  window?: string;
  /** What the file's own meta lacks. */
  meta?: Meta;
  /** The attacker's own traces, to learn templates from. */
  profile?: ProfilingSet;
}

/**
 * What a byte of the first round leaks depends only on input ^ key. So a set with known keys stands for
 * a device with any other, once its inputs are changed to match.
 */
function profilerFrom(set: ProfilingSet, window: string | undefined): SecondDevice['open'] {
  const { keys, inputs } = set.roles;
  const known = set.key === undefined ? undefined : fromHex(set.key, 'The profiling key');
  if (!inputs || (keys?.width ?? known?.length) !== inputs.width)
    throw new UserError('The profiling set needs inputs, and keys of the same size.');
  return ({ key, traces }) => {
    const target = targetOver(set, { traces, window });
    return Promise.resolve({
      ...target,
      async *capture(range) {
        let from = range.from;
        for await (const batch of target.capture(range)) {
          const own = known ?? (await readBytes(keys as Table, { from, to: (from += batch.count) }));
          const rekeyed = batch.inputs.map(
            (byte, at) => byte ^ (own[at % own.length] ?? 0) ^ (key[at % inputs.width] ?? 0),
          );
          yield { ...batch, inputs: rekeyed };
        }
      },
    });
  };
}

/** A template that was learnt in mV would not fit traces in V. */
function inUnitOf({ unit }: Table, set: ProfilingSet): ProfilingSet {
  return { ...set, roles: { ...set.roles, traces: inUnit(set.roles.traces, unit) } };
}

/** An ASCAD file has one beside the traces to attack. */
export async function profilingSetIn(contents: Contents): Promise<ProfilingSet | undefined> {
  const traces = 'Profiling_traces/traces';
  const tables = contents.tables.filter(({ name }) => name.startsWith('Profiling_traces/'));
  const set = tables.some(({ name }) => name === traces)
    ? await arrange({ format: contents.format, tables }, { traces })
    : undefined;
  return set?.roles.keys && set.roles.inputs ? set : undefined;
}

/** `known` is what goes with the device that the set is from, if that is one of ours. */
export function targetOver(
  set: TraceSet,
  settings: FileSettings = {},
  known: Pick<Target, 'label' | 'secondDevice'> = {},
): Target {
  const { traces, inputs, outputs, groups, lengths, keys } = set.roles;
  const meta = { ...set.meta, ...settings.meta };
  const traceCount = Math.min(traces.count, settings.traces ?? Infinity);
  if (traceCount > MOST_TRACES)
    throw new UserError(`One run takes at most ${formatCount(MOST_TRACES)} traces. Ask for fewer.`);
  const crop = cropFor(settings.window, meta, traces);
  const width = crop.to - crop.from;
  const secondDevice = croppedAlike(known.secondDevice, crop);
  const profiled = settings.profile && profilerFrom(inUnitOf(traces, settings.profile), settings.window);

  async function read(range: Range, wantsOutputs: boolean): Promise<Batch> {
    const count = range.to - range.from;
    const bytesIn = (table?: Table, most?: number): Promise<Uint8Array> =>
      table ? readBytes(table, range, most) : Promise.resolve(new Uint8Array());
    const [samples, own = new Float64Array(count).fill(Infinity), ...bytes] = await Promise.all([
      traces.read(range),
      lengths?.read(range),
      bytesIn(inputs),
      bytesIn(wantsOutputs ? outputs : undefined),
      bytesIn(groups, 1),
    ]);
    const whole = { samples, count, width: traces.width };
    const kept = width === traces.width ? whole : cropTraces(whole, crop);
    if (kept !== whole) discard(samples);
    checkFinite(kept.samples, traces, range.from, width);
    return {
      ...kept,
      inputs: bytes[0],
      outputs: bytes[1],
      groups: bytes[2],
      lengths: Uint32Array.from(own, (length) => Math.max(0, Math.min(width, length - crop.from))),
    };
  }

  return {
    traceCount,
    sampleCount: width,
    inputSize: inputs?.width ?? 0,
    outputSize: outputs?.width ?? 0,
    hasGroups: groups !== undefined,
    scale: meta.scale ?? 1,
    publicKey: meta.publicKey === undefined ? undefined : fromHex(meta.publicKey, 'The public key'),
    label: known.label,
    hasManyKeys: keys && (() => hasManyKeys(keys, traceCount)),
    secondDevice: profiled ? { ...secondDevice, open: profiled } : secondDevice,
    capture: (range, wanted = { outputs: true }) =>
      pipelined(splitRange(range, rowsPerRead([traces, inputs, outputs])), 2, (part) =>
        read(part, wanted.outputs),
      ),
  };
}
