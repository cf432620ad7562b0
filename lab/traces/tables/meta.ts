// The `meta` array of a trace file: what was measured, as JSON.
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Target } from '../../core/target.ts';

const TRACE_FILE_VERSION = 1;

export function writeMeta(meta: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ version: TRACE_FILE_VERSION, ...meta }));
}

/** A field that another program has filled with something else counts as missing. */
const ifValid = <Field extends z.ZodMiniType>(field: Field): z.ZodMiniCatch<z.ZodMiniOptional<Field>> =>
  z.catch(z.optional(field), undefined);

/** All that an attack is told. The key is never read. */
const schema = z.object({
  version: z.optional(z.number()),
  scale: z.optional(z.number().check(z.positive())),
  model: ifValid(z.enum(MODEL_NAMES)),
  window: ifValid(z.string()),
  publicKey: ifValid(z.string()),
  /** Enough to set up a second device like the one measured. */
  device: ifValid(z.string()),
  switches: ifValid(z.record(z.string(), z.string())),
  cpu: ifValid(z.enum(CPUS)),
  noise: ifValid(z.number()),
  jitter: ifValid(z.number()),
  /** How the inputs were drawn and the device was faulted. They are only handed on to a copy. */
  inputs: ifValid(z.custom<Experiment['inputs']>((value) => typeof value === 'string')),
  faults: ifValid(z.array(z.string())),
  faultJitter: ifValid(z.number()),
  faultSuccess: ifValid(z.number()),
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

/** For a copy of a set. Once its samples have been moved, they no longer line up with a twin's. */
export function metaAfter(meta: Meta, { scale }: Pick<Target, 'scale'>, isChanged: boolean): Meta {
  const { model, publicKey, inputs, faults, faultJitter, faultSuccess } = meta;
  return {
    ...(isChanged ? { model, publicKey, inputs, faults, faultJitter, faultSuccess } : meta),
    version: TRACE_FILE_VERSION,
    scale: meta.scale && scale,
  };
}
