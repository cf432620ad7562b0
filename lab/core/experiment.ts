// An experiment is a device and a few plain settings. Every trace, and so every result, is a function of it alone.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { fromHex, toHex } from '../../common/hex.ts';
import { oneOf, validate, wholeNumber } from '../../common/validation.ts';
import { formatFault, MOST_FAULTS, parseFault } from '../../emulator/faults/fault.ts';
import {
  type Call,
  parseCall,
  type Role,
  roleSize,
  withOneKeyPerSize,
} from '../../emulator/firmware/call.ts';
import type { Board } from '../../emulator/firmware/image.ts';
import { STUB_SEED_SIZE } from '../../emulator/firmware/stubs.ts';
import { CPUS } from '../../emulator/machine.ts';
import { SECRET_ARGUMENTS, type SecretArgument } from '../../emulator/taint/secrets.ts';
import { jitterSchema, modelSchema, noiseSchema } from '../../emulator/tracing/model-schema.ts';
import { type LeakageModel, MODEL_NAMES, type ModelName, MODELS } from '../../emulator/tracing/models.ts';
import { DEFAULT_INSTRUCTION_LIMIT } from '../../emulator/tracing/recorder.ts';
import { parseWindow } from '../../emulator/tracing/window.ts';
import type { Device, Part } from './device.ts';
import { firmwareHash } from './firmware.ts';

export const EXPERIMENT_VERSION = 1;
export const MOST_TRACES = 10_000_000;

const text = z.string({ error: 'must be text' });

const shareError = { error: 'must be a number from 0 to 1' };
const MOST_FAULT_JITTER = 1_000_000;

const schema = z.strictObject({
  version: z.literal(EXPERIMENT_VERSION, { error: 'is not one that this release of LeakLab knows' }),
  device: z.custom<Device>(),
  switches: z.record(text, text),
  cpu: oneOf(CPUS),
  /** Hex. Without one, the seed picks it. */
  key: z.nullable(text),
  /**
   * Under `fixed-vs-random`, the random group's calls each get an input of their own. Under `fixed-vs-random-key` and
   * its like, they get only that kind of argument afresh: the input is fixed, or at least its `public:` bytes are.
   */
  inputs: oneOf([
    'random',
    'fixed',
    'fixed-vs-random',
    ...SECRET_ARGUMENTS.map((secret) => `fixed-vs-random-${secret}` as const),
  ]),
  /** The fixed input, in hex. Without one, the seed picks it. */
  input: z.nullable(text),
  model: z.custom<LeakageModel>(),
  /** A standard deviation, in leaked bits. */
  noise: noiseSchema,
  /** The most cycles by which the trigger is late. */
  jitter: jitterSchema,
  /** A function's name or FROM:TO. Without one, the whole call. */
  window: z.nullable(text),
  traces: wholeNumber(1, MOST_TRACES),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  /** The instructions after which a call has hung. */
  limit: wholeNumber(1, 1e12),
  /** Injected into every measured call, in the notation of `--fault`. */
  faults: z
    .array(text, { error: 'must be a list' })
    .check(z.maxLength(MOST_FAULTS, { error: `may list at most ${MOST_FAULTS}` })),
  /** The most instructions or cycles by which the glitcher is early or late, in any call with a fault. */
  faultJitter: wholeNumber(0, MOST_FAULT_JITTER),
  /** The share of faults that take effect. */
  faultSuccess: z.number(shareError).check(z.gte(0, shareError), z.lte(1, shareError)),
});

export type Experiment = z.output<typeof schema>;

/** An experiment with anything but its device left to the defaults. A preset model may be given by its name. */
export type Settings = Pick<Experiment, 'device'> &
  Partial<Omit<Experiment, 'model'>> & { model?: LeakageModel | ModelName };

function modelOf({ model = 'weight' }: Settings): LeakageModel {
  if (typeof model !== 'string') return validate(modelSchema, model);
  return MODELS[validate(z.object({ model: oneOf(MODEL_NAMES) }), { model }).model];
}

/** Whether its calls fall into a fixed group and a random one. */
export function hasGroups({ inputs }: Experiment): boolean {
  return inputs.startsWith('fixed-vs-random');
}

/** The one kind of argument in which the two groups differ, if they differ in just one. */
export function variedArgument({ inputs }: Experiment): SecretArgument | undefined {
  return SECRET_ARGUMENTS.find((secret) => inputs === `fixed-vs-random-${secret}`);
}

function messageLengthOf({ longestMessage }: Device, input: string | null): number | undefined {
  if (longestMessage === undefined || input === null) return undefined;
  const length = input.trim() === '' ? 0 : fromHex(input, 'The message').length;
  if (length <= longestMessage) return length;
  throw new UserError(
    `The message may have at most ${formatCount(longestMessage)} bytes, but has ${length}.`,
  );
}

/** In the user's firmware, `key:` arguments of one size are one key, unless the given key has bytes for each. */
export function callsOf({ device, switches, key, input }: Experiment): Call[] {
  const calls = device.calls(switches, messageLengthOf(device, input)).map(parseCall);
  if (!device.own) return calls;
  const isSharedOut = key !== null && fromHex(key, 'The key').length === roleSize(calls, 'key');
  return isSharedOut ? calls : withOneKeyPerSize(calls);
}

/** The last bytes of `random` and of `once`, which seed the stubs. */
export const stubSeedSize = ({ own }: Device): number => (own?.stubs?.length ? STUB_SEED_SIZE : 0);

/** The bytes of this role that an experiment draws, or is given. */
export function drawnSize(experiment: Experiment, role: Role): number {
  const { device } = experiment;
  const forStubs = role === 'random' || role === 'once' ? stubSeedSize(device) : 0;
  return device.oneTime?.draws[role] ?? roleSize(callsOf(experiment), role) + forStubs;
}

export function takesInput(device: Device): boolean {
  return roleSize(device.calls(completeSwitches(device, {})).map(parseCall), 'input') > 0;
}

function checkSwitch(
  name: string,
  value: string,
  values: string[],
  range?: { least: number; most: number },
): void {
  const isNumber = (text: string): boolean => /^(0|[1-9]\d*)$/.test(text);
  if (values.includes(value)) return;
  if (!range) throw new UserError(`The switch ${name} must be one of ${values.join(', ')}.`);
  if (isNumber(value) && Number(value) >= range.least && Number(value) <= range.most) return;
  const words = values.filter((each) => !isNumber(each)).map((word) => `, or ${word}`);
  throw new UserError(
    `The switch ${name} must be a whole number from ${range.least} to ${range.most}${words.join('')}.`,
  );
}

function completeSwitches(device: Device, given: Record<string, string>): Record<string, string> {
  const known = new Map(Object.entries(device.switches));
  for (const [name, value] of Object.entries(given)) {
    const values = known.get(name);
    const others = known.size > 0 ? `Its switches are ${[...known.keys()].join(', ')}` : 'It has none';
    if (!values)
      throw new UserError(`${device.own ? 'The firmware' : device.name} has no switch "${name}". ${others}.`);
    checkSwitch(name, value, values, device.ranges?.[name]);
  }
  return Object.fromEntries([...known].map(([name, [usual = '']]) => [name, given[name] ?? usual]));
}

/** For a device with an alphabet: its characters as they are typed, or their hex. */
function checkedCharacters(text: string, size: number, alphabet: string, role: string): string {
  const typed = text.replace(/[\s-]/g, '');
  const isHex = typed.replace(/0x|[,:]/gi, '').length === 2 * size;
  const bytes = isHex ? fromHex(text, `The ${role}`) : new TextEncoder().encode(typed);
  if (bytes.length === size && bytes.every((byte) => alphabet.includes(String.fromCharCode(byte))))
    return toHex(bytes);
  throw new UserError(
    `The ${role} must be ${size} characters from ${alphabet}, as typed or as ${2 * size} hex digits of ASCII.`,
  );
}

function checkedBytes(experiment: Experiment, role: 'key' | 'input'): string | null {
  const hex = experiment[role];
  const size = drawnSize(experiment, role);
  const { device } = experiment;
  if (hex === null) return null;
  if (device.alphabet) return checkedCharacters(hex, size, device.alphabet, role);
  const bytes = fromHex(hex, `The ${role}`);
  if (size === 0) throw new UserError(`The ${role} has nowhere to go: no call has a ${role}:N argument.`);
  if (bytes.length !== size) {
    const apart = device.own ? roleSize(device.own.calls.map(parseCall), role) : size;
    const or = apart > size ? `, or ${apart} to give each key:N its own` : '';
    throw new UserError(
      `The ${role} must be ${size} bytes (${2 * size} hex digits)${or}, but is ${bytes.length}.`,
    );
  }
  (role === 'key' ? device.checkKey : device.checkInput)?.(bytes);
  return toHex(bytes);
}

/** Checks the settings and fills in the rest. Without a window, it is `part` of the call, if the device knows its parts. */
export function defineExperiment(settings: Settings, part?: Part): Experiment {
  const { device } = settings;
  const given = Object.fromEntries(
    Object.entries<unknown>(settings).filter(([, value]) => value !== undefined),
  );
  const model = modelOf(settings);
  const experiment = validate(schema, {
    version: EXPERIMENT_VERSION,
    switches: {},
    cpu: device.cpu,
    key: null,
    inputs: 'random',
    input: null,
    noise: model.noise,
    jitter: model.jitter,
    window: null,
    traces: 1000,
    seed: 1,
    limit: DEFAULT_INSTRUCTION_LIMIT,
    faults: [],
    faultJitter: 0,
    faultSuccess: 1,
    ...given,
    model,
  });
  experiment.faults = experiment.faults.map((fault) => formatFault(parseFault(fault)));

  experiment.switches = completeSwitches(device, experiment.switches);
  if (part && settings.window === undefined)
    experiment.window = device.windows?.(experiment.switches)[part] ?? null;
  const calls = callsOf(experiment);
  if (calls.length === 0)
    throw new UserError("Say which function to run, such as --call 'encrypt(input:16)'.");
  if (experiment.window !== null) parseWindow(experiment.window);
  if (experiment.inputs === 'fixed-vs-random' && roleSize(calls, 'input') === 0) {
    throw new UserError('A fixed-against-random test needs a call with an input:N argument.');
  }
  if (experiment.inputs === 'fixed-vs-random-key' && drawnSize(experiment, 'key') === 0)
    throw new UserError('A test of a fixed key against random ones needs a call with a key:N argument.');
  const key = checkedBytes(experiment, 'key');
  if (messageLengthOf(device, experiment.input) === 0) return { ...experiment, key, input: '' };
  return { ...experiment, key, input: checkedBytes(experiment, 'input') };
}

/** As JSON. The model and one of our devices go by their names, and the user's firmware by its SHA-256, its calls and its board. */
export type StoredExperiment = Omit<Experiment, 'device' | 'model'> & {
  model: string;
  device: string | (Board & { firmware: string; calls: string[] });
};

export function storedForm(experiment: Experiment): StoredExperiment {
  const { name, own } = experiment.device;
  const model = experiment.model.name;
  if (!own) return { ...experiment, model, device: name };
  const { file, calls, base, symbols, memory, stubs } = own;
  return {
    ...experiment,
    model,
    device: { firmware: firmwareHash(file), calls, base, symbols, memory, stubs },
  };
}
