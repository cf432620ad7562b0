// The `meta` array of a trace file: what was measured, as JSON.
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import type { Attack } from '../../core/attack.ts';
import { DEVICES } from '../../core/device.ts';
import { defineExperiment, drawnSize, type Experiment } from '../../core/experiment.ts';
import type { Target } from '../../core/target.ts';
import { trueKey } from '../../victim/reveal.ts';

export const TRACE_FILE_VERSION = 1;

/** A firmware's calls are left out with the key and the seed, since a hex: argument may be the key. */
export function describeExperiment(
  experiment: Experiment,
  scale: number,
  includeKey: boolean,
  publicKey?: Uint8Array,
): object {
  const { device, switches, cpu, model, noise, jitter, window, inputs, seed } = experiment;
  const { faults, faultJitter, faultSuccess } = experiment;
  const named = typeof device === 'string' || includeKey ? device : { firmware: device.firmware };
  const secrets = includeKey ? { key: toHex(trueKey(experiment)) || null, seed } : {};
  return {
    device: named,
    switches,
    cpu,
    model,
    noise,
    jitter,
    window,
    inputs,
    scale,
    ...(publicKey && { publicKey: toHex(publicKey) }),
    ...(faults.length > 0 && { faults, faultJitter, faultSuccess }),
    ...secrets,
  };
}

export function writeMeta(meta: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ version: TRACE_FILE_VERSION, ...meta }));
}

/** All that an attack is told. The key is never read. */
const schema = z.object({
  version: z.optional(z.number()),
  scale: z.optional(z.number().check(z.positive())),
  model: z.catch(z.optional(z.enum(MODEL_NAMES)), undefined),
  window: z.catch(z.optional(z.string()), undefined),
  publicKey: z.catch(z.optional(z.string()), undefined),
  /** Enough to set up a second device like the one measured. */
  device: z.catch(z.optional(z.string()), undefined),
  switches: z.catch(z.optional(z.record(z.string(), z.string())), undefined),
  cpu: z.catch(z.optional(z.enum(CPUS)), undefined),
  noise: z.catch(z.optional(z.number()), undefined),
  jitter: z.catch(z.optional(z.number()), undefined),
  /** How the inputs were drawn and the device was faulted. They are only handed on to a copy. */
  inputs: z.catch(
    z.optional(z.custom<Experiment['inputs']>((value) => typeof value === 'string')),
    undefined,
  ),
  faults: z.catch(z.optional(z.array(z.string())), undefined),
  faultJitter: z.catch(z.optional(z.number()), undefined),
  faultSuccess: z.catch(z.optional(z.number()), undefined),
  /** Of a file that was set as homework: see lab/running/assignments/hand-in.ts. */
  sheet: z.optional(z.unknown()),
});

export type Meta = z.output<typeof schema>;

export function readMeta(bytes: Uint8Array, name: string): Meta {
  let meta: Meta;
  try {
    meta = schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new UserError(`${name} is not the JSON description that LeakLab writes.`);
  }
  if ((meta.version ?? 0) > TRACE_FILE_VERSION) {
    throw new UserError(
      `${name} is of format version ${meta.version}, from a newer LeakLab. This one reads up to ${TRACE_FILE_VERSION}.`,
    );
  }
  return meta;
}

/** What is known of traces from this device, where their file does not say. */
export function metaOfDevice(
  device: string,
  switches: Record<string, string>,
  { part }: Pick<Attack, 'part'>,
): Meta {
  const experiment = defineExperiment({ device, switches }, part);
  return { device, switches: experiment.switches, window: experiment.window ?? undefined };
}

/** An attack that learns the code from a twin takes a file for the first device that it fits, with such inputs. */
export function assumedMeta(attack: Attack, inputSize: number): Meta {
  const fitting = DEVICES.filter((device) => attack.fits(device)).sort(
    (a, b) => Number(b.name === attack.expects) - Number(a.name === attack.expects),
  );
  if (fitting.some(({ kind }) => kind === 'aes' || kind === 'pin')) return {};
  const device =
    fitting.find(({ name }) => drawnSize(defineExperiment({ device: name }), 'input') === inputSize) ??
    fitting[0];
  return device ? metaOfDevice(device.name, {}, attack) : {};
}

/** For a copy of a set. Once its samples have been moved, they no longer line up with a twin's. */
export function metaAfter(meta: Meta, { scale }: Pick<Target, 'scale'>, isChanged: boolean): Meta {
  const { model, publicKey, inputs, faults, faultJitter, faultSuccess } = meta;
  return {
    ...(isChanged ? { model, publicKey, inputs, faults, faultJitter, faultSuccess } : meta),
    version: TRACE_FILE_VERSION,
    scale: meta.scale && scale,
  };
}
