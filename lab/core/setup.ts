// A set-up is what the bench shows: one device, or two under the same conditions, and one thing to do
// with them. Links, notebook entries and lesson steps hold one. It gives an experiment for each device.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { oneOf, validate } from '../../common/validation.ts';
import { CPUS } from '../../emulator/machine.ts';
import { MODEL_NAMES } from '../../emulator/tracing/models.ts';
import { codeSchema, isSourcePath } from './code.ts';

export const SETUP_VERSION = 1;

const text = z.string({ error: 'must be text' });
const number = z.number({ error: 'must be a number' });
const choices = z.record(text, text, { error: 'must be names with their values' });
const texts = z.array(text, { error: 'must be a list' });
const deviceCount = { error: 'must be one device or two' };

/** The user's firmware, without its bytes. The calls and the board are in the notation of the command line. */
const firmwareSchema = z.strictObject({
  /** The file's SHA-256, or null until a file has been chosen. */
  hash: z.nullable(text.check(z.regex(/^[0-9a-f]{64}$/, { error: 'must be a SHA-256 in hex' }))),
  calls: texts,
  /** Without one, the file decides. The set-up's own `cpu` is for our devices and for C. */
  cpu: z.optional(oneOf(CPUS)),
  base: z.optional(text),
  symbols: z.optional(texts),
  memory: z.optional(texts),
  stubs: z.optional(texts),
});

/** The name is that of one of our devices or, with `firmware` or with C of their own, that of the user's file. */
export const deviceEntrySchema = z.strictObject({
  name: text,
  switches: choices,
  firmware: z.optional(firmwareSchema),
  code: z.optional(codeSchema),
});

export type DeviceEntry = z.output<typeof deviceEntrySchema>;
export type FirmwareEntry = DeviceEntry & Required<Pick<DeviceEntry, 'firmware'>>;
export type CodeEntry = DeviceEntry & Required<Pick<DeviceEntry, 'code'>>;

export const isFirmware = (entry: DeviceEntry): entry is FirmwareEntry => entry.firmware !== undefined;
export const hasCode = (entry: DeviceEntry): entry is CodeEntry => entry.code !== undefined;

/** Whether it is none of our devices, not even an edited one. */
export const isOwn = (entry: DeviceEntry): boolean =>
  isFirmware(entry) || (hasCode(entry) && isSourcePath(entry.name));

/** Null leaves a setting to the device or the analysis. Ranges are checked by defineExperiment. */
const schema = z.strictObject({
  version: z.literal(SETUP_VERSION),
  devices: z
    .array(deviceEntrySchema, deviceCount)
    .check(z.minLength(1, deviceCount), z.maxLength(2, deviceCount)),
  cpu: z.nullable(oneOf(CPUS)),
  key: z.nullable(text),
  input: z.nullable(text),
  model: oneOf(MODEL_NAMES),
  noise: number,
  jitter: z.nullable(number),
  window: z.nullable(text),
  traces: z.nullable(number),
  seed: number,
  /** The name of an attack, or of another analysis. */
  analysis: text,
  options: choices,
  /** The source of a prediction that the user typed. It is untrusted, and runs only in the sandbox. */
  prediction: z.nullable(text),
  /** The source of an attack that the user wrote, which is as untrusted. */
  script: z.optional(text),
  /** A set-up without these has no faults, and a glitcher that never misses. */
  faults: z.optional(texts),
  faultJitter: z.optional(number),
  faultSuccess: z.optional(number),
  /** The steps that the traces go through first. With even an empty list, the bench overlays some. */
  prepare: z.optional(texts),
});

export type Setup = z.output<typeof schema>;

/** What is to be done, whether to a device or to the user's traces. */
export type AnalysisRequest = Pick<Setup, 'analysis' | 'options'> &
  Partial<Pick<Setup, 'devices' | 'prediction' | 'script' | 'input' | 'traces' | 'prepare'>>;

export const DEFAULT_SETUP: Setup = {
  version: SETUP_VERSION,
  devices: [
    { name: 'aes/plain', switches: {} },
    { name: 'aes/masked', switches: {} },
  ],
  cpu: null,
  key: null,
  input: null,
  model: 'weight',
  noise: 2,
  jitter: null,
  window: null,
  traces: null,
  seed: 1,
  analysis: 'cpa',
  options: {},
  prediction: null,
};

export function parseSetup(value: unknown): Setup {
  return validate(schema, value);
}

/** The set-up with its original first, if it has one. */
export function withOriginal(setup: Setup): Setup {
  const { devices } = setup;
  const edited = devices.at(-1) as DeviceEntry;
  if (!edited.code) throw new UserError('This set-up has no code to try.');
  if (devices.length > 1 || isOwn(edited)) return setup;
  return { ...setup, devices: [{ name: edited.name, switches: edited.switches }, edited] };
}
