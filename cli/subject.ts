// Works out what a command is aimed at: one of our devices, the user's firmware, or trace files.
import { existsSync } from 'node:fs';
import { UserError } from '../common/errors.ts';
import { coreOf } from '../emulator/firmware/core.ts';
import { MOST_FIRMWARE_BYTES } from '../emulator/firmware/elf.ts';
import { formatOfImage, openImage } from '../emulator/firmware/image.ts';
import { findAttack } from '../lab/core/attack.ts';
import { DEVICES, type Part } from '../lab/core/device.ts';
import { defineExperiment, type Experiment, firmwareHash, type Settings } from '../lab/core/experiment.ts';
import { secretSeed } from '../lab/core/seed.ts';
import { type Target, withProgress } from '../lab/core/target.ts';
import { openFirmwareTarget, openSetTarget } from '../lab/running/playback/own.ts';
import { type Statistics, statisticsOn } from '../lab/statistics/shared.ts';
import { prepared } from '../lab/traces/prepare/prepare.ts';
import { parsePreparation } from '../lab/traces/prepare/steps.ts';
import { type Meta, metaOfDevice } from '../lab/traces/tables/meta.ts';
import { kindOf } from '../lab/traces/tables/source.ts';
import { type Job, withJob } from '../lab/workers/pool.ts';
import { openSource } from './disk.ts';
import {
  adviceOn,
  arrangeAsTold,
  FILE_OPTIONS,
  type FileOptions,
  isFolder,
  openFiles,
  profilingSetFor,
} from './file-subject.ts';
import { DEVICE_OPTIONS, type SharedOptions } from './options.ts';
import { note, progressOf } from './report.ts';

export type SubjectOptions = SharedOptions & FileOptions;

export interface DeviceSubject {
  experiment: Experiment;
  firmware?: Uint8Array;
}

export type Subject = (DeviceSubject | { files: string[] }) & { attack?: string };

/** What a command would have, unless the options say otherwise. */
export type Defaults = Pick<Settings, 'inputs' | 'traces' | 'attack'> & { part?: Part };

const isOurs = (name: string): boolean => DEVICES.some((device) => device.name === name);

function checkExists(name: string): void {
  if (isOurs(name) || existsSync(name)) return;
  throw new UserError(
    `There is no device or file "${name}". The devices are ${DEVICES.map((device) => device.name).join(', ')}.`,
  );
}

function parseSwitch(text: string): [string, string] {
  const [, name, value] = /^\s*([^=]+?)\s*=\s*(.*?)\s*$/.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new UserError(`--set takes name=value, not "${text}".`);
  return [name, value];
}

async function readFirmware(path: string, { base }: SharedOptions): Promise<Uint8Array> {
  const source = openSource(path);
  if (source.size > MOST_FIRMWARE_BYTES)
    throw new UserError(`${path} is larger than the limit of 64 MiB for firmware.`);
  const kind = await kindOf(source);
  const firmware = await source.read(0, source.size);
  if (base !== undefined || formatOfImage(firmware) !== 'raw binary') return firmware;
  const advice =
    kind === 'of an unknown kind'
      ? 'If it is a raw binary, say where it is loaded with --base'
      : 'Give the file that the linker wrote';
  throw new UserError(`${path} is ${kind}, not an ELF file or Intel HEX. ${advice}.`);
}

const flagOf = (option: string): string =>
  `--${option.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;

export async function findDeviceSubject(
  name: string,
  options: SharedOptions,
  { part, ...defaults }: Defaults,
  tell: (text: string) => void = note,
): Promise<DeviceSubject> {
  checkExists(name);
  const stray = (['call', 'base', 'symbol', 'region', 'stub'] as const).find((option) => options[option]);
  if (isOurs(name) && stray)
    throw new UserError(`--${stray} is for your own firmware. ${name} has all that it needs.`);
  const firmware = isOurs(name) ? undefined : await readFirmware(name, options);
  const board = {
    calls: options.call ?? [],
    base: options.base,
    symbols: options.symbol,
    memory: options.region,
    stubs: options.stub,
  };
  const image = firmware && (await openImage(firmware, board));
  const core = firmware && options.cpu === undefined ? coreOf(firmware) : undefined;
  for (const text of [core?.note, ...(image?.notes ?? [])]) if (text) tell(text);
  const settings = {
    ...defaults,
    cpu: options.cpu ?? core?.cpu,
    key: options.key,
    input: options.input,
    model: options.model,
    noise: options.noise,
    jitter: options.jitter,
    window: options.window,
    seed: options.seed,
    limit: options.limit,
    traces: options.traces ?? defaults.traces,
    faults: options.fault,
    faultJitter: options.faultJitter,
    faultSuccess: options.faultSuccess,
    device: firmware ? { firmware: firmwareHash(firmware), ...board } : name,
    switches: Object.fromEntries((options.set ?? []).map(parseSwitch)),
  };
  return { experiment: defineExperiment(settings, part), firmware };
}

/** A target whose traces may be handed to others. Anyone can try seed 1, so that must not pick the key. */
export async function findCaptureSubject(
  name: string,
  options: SharedOptions,
  defaults: Defaults,
  tell: (text: string) => void = note,
): Promise<DeviceSubject & { isSeedFresh: boolean }> {
  const isSeedFresh = options.seed === undefined && options.key === undefined;
  const seeded = isSeedFresh ? { ...options, seed: secretSeed() } : options;
  return { ...(await findDeviceSubject(name, seeded, defaults, tell)), isSeedFresh };
}

async function isFirmware(path: string): Promise<boolean> {
  return !isFolder(path) && formatOfImage(await openSource(path).read(0, 64)) !== 'raw binary';
}

export async function findSubject(
  names: string[],
  options: SubjectOptions,
  defaults: Defaults,
): Promise<Subject> {
  const [name = '', extra] = names;
  const attack = defaults.attack?.name;
  checkExists(name);
  options.prepare?.forEach(parsePreparation);
  if (isOurs(name) || (options.call && !extra) || (!options.raw && (await isFirmware(name)))) {
    if (extra) throw new UserError(`${name} is a device, so "${extra}" is one argument too many.`);
    const stray = FILE_OPTIONS.find((option) => options[option] !== undefined);
    if (stray) throw new UserError(`${flagOf(stray)} is for trace files, and ${name} is a device.`);
    return { ...(await findDeviceSubject(name, options, defaults)), attack };
  }
  const stray = DEVICE_OPTIONS.find(
    (option) => options[option] !== undefined && !(option === 'set' && options.device),
  );
  if (stray) throw new UserError(`${flagOf(stray)} is for a device. The traces in ${name} are already made.`);
  return { files: names, attack };
}

/** The target before any preparation, and what its file says of it. */
export async function openTarget(
  job: Job,
  subject: Subject,
  options: SubjectOptions,
  tell: (text: string) => void,
): Promise<{ target: Target; meta?: Meta }> {
  const attack = subject.attack === undefined ? undefined : findAttack(subject.attack);
  if (!('files' in subject)) {
    const { target, experiment } = await openFirmwareTarget(
      job,
      subject.experiment,
      subject.firmware,
      attack,
    );
    if (experiment !== subject.experiment)
      tell(
        `The whole call is too long to attack at once, so this takes cycles ${experiment.window ?? ''}. --window chooses others.`,
      );
    return { target };
  }
  const { traces, window, device, publicKey } = options;
  const contents = await openFiles(job, subject.files, options);
  const set = await arrangeAsTold(contents, options);
  for (const text of [...set.notes, adviceOn(set)]) if (text) tell(text);
  const named =
    device === undefined
      ? {}
      : metaOfDevice(device, Object.fromEntries((options.set ?? []).map(parseSwitch)), attack ?? {});
  const meta = { ...named, ...(publicKey !== undefined && { publicKey }) };
  const profile = attack && (await profilingSetFor(job, contents, options));
  return {
    target: await openSetTarget(job, set, { traces, window, meta, profile }, attack),
    meta: { ...set.meta, ...meta },
  };
}

/** Sets up workers and a target for `work`, and shows its progress. */
export function withTarget<Result>(
  subject: Subject,
  options: SubjectOptions,
  work: (target: Target, statistics: Statistics, meta?: Meta) => Promise<Result>,
): Promise<Result> {
  return withJob(options.workers, async (job) => {
    const { target: raw, meta } = await openTarget(job, subject, options, note);
    const target = await prepared(job, raw, options.prepare);
    const progress = progressOf(target.traceCount);
    return work(withProgress(target, progress.update), statisticsOn(job), meta).finally(progress.clear);
  });
}
