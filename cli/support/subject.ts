// Works out what a command is aimed at: one of our devices, the user's firmware, or trace files.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { coreOf } from '../../emulator/firmware/core.ts';
import { MOST_FIRMWARE_BYTES } from '../../emulator/firmware/elf.ts';
import { formatOfImage, openImage } from '../../emulator/firmware/image.ts';
import { DEVICES, experimentOn } from '../../lab/catalogue.ts';
import { type Analysis, type Attack, isAttack } from '../../lab/core/analysis.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { firmwareDevice } from '../../lab/core/firmware.ts';
import { secretSeed } from '../../lab/core/seed.ts';
import { type Target, withProgress } from '../../lab/core/target.ts';
import type { needsOf } from '../../lab/running/analyses.ts';
import { metaOfDevice, type Opened, openSubject } from '../../lab/running/subjects.ts';
import type { FileSettings } from '../../lab/traces/file-target.ts';
import { parsePreparation } from '../../lab/traces/prepare/steps.ts';
import type { Meta } from '../../lab/traces/tables/meta.ts';
import { kindOf } from '../../lab/traces/tables/source.ts';
import type { TraceSet } from '../../lab/traces/trace-set.ts';
import type { Job } from '../../lab/workers/job.ts';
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

/** Files are opened only once there is a job. */
export type Named = { experiment: Experiment } | { files: string[] };

/** What a command would have, unless the options say otherwise. */
type Defaults = ReturnType<typeof needsOf>;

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

export async function findExperiment(
  name: string,
  options: SharedOptions,
  { part, ...defaults }: Defaults,
  tell: (text: string) => void = note,
): Promise<Experiment> {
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
    device: firmware ? firmwareDevice({ name: basename(name), file: firmware, ...board }) : name,
    switches: Object.fromEntries((options.set ?? []).map(parseSwitch)),
  };
  return experimentOn(settings, part);
}

/** An experiment whose traces may be handed to others. Anyone can try seed 1, so that must not pick the key. */
export async function findCaptureSubject(
  name: string,
  options: SharedOptions,
  defaults: Defaults,
  tell: (text: string) => void = note,
): Promise<{ experiment: Experiment; isSeedFresh: boolean }> {
  const isSeedFresh = options.seed === undefined && options.key === undefined;
  const seeded = isSeedFresh ? { ...options, seed: secretSeed() } : options;
  return { experiment: await findExperiment(name, seeded, defaults, tell), isSeedFresh };
}

async function isFirmware(path: string): Promise<boolean> {
  return !isFolder(path) && formatOfImage(await openSource(path).read(0, 64)) !== 'raw binary';
}

export async function findSubject(
  names: string[],
  options: SubjectOptions,
  defaults: Defaults,
): Promise<Named> {
  const [name = '', extra] = names;
  checkExists(name);
  options.prepare?.forEach(parsePreparation);
  if (isOurs(name) || (options.call && !extra) || (!options.raw && (await isFirmware(name)))) {
    if (extra) throw new UserError(`${name} is a device, so "${extra}" is one argument too many.`);
    const stray = FILE_OPTIONS.find((option) => options[option] !== undefined);
    if (stray) throw new UserError(`${flagOf(stray)} is for trace files, and ${name} is a device.`);
    return { experiment: await findExperiment(name, options, defaults) };
  }
  const stray = DEVICE_OPTIONS.find(
    (option) => options[option] !== undefined && !(option === 'set' && options.device),
  );
  if (stray) throw new UserError(`${flagOf(stray)} is for a device. The traces in ${name} are already made.`);
  return { files: names };
}

async function readSet(
  job: Job,
  files: string[],
  options: SubjectOptions,
  tell: (text: string) => void,
  attack?: Attack,
): Promise<{ set: TraceSet; settings: FileSettings }> {
  const { traces, window, device, publicKey } = options;
  const contents = await openFiles(job, files, options);
  const set = await arrangeAsTold(contents, options);
  for (const text of [...set.notes, adviceOn(set)]) if (text) tell(text);
  const switches = Object.fromEntries((options.set ?? []).map(parseSwitch));
  const named = device === undefined ? {} : metaOfDevice(device, switches, attack ?? {});
  const meta = { ...named, ...(publicKey !== undefined && { publicKey }) };
  const profile = attack && (await profilingSetFor(job, contents, options));
  return { set, settings: { traces, window, meta, profile } };
}

/** Opens it for the analysis, and prepares its traces. `meta` is what its files say of it. */
export async function openNamed(
  job: Job,
  named: Named,
  options: SubjectOptions,
  analysis?: Analysis,
  tell: (text: string) => void = note,
): Promise<Opened & { meta?: Meta }> {
  if ('files' in named) {
    const subject = await readSet(
      job,
      named.files,
      options,
      tell,
      analysis && isAttack(analysis) ? analysis : undefined,
    );
    const opened = await openSubject(job, subject, analysis, options.prepare);
    return { ...opened, meta: { ...subject.set.meta, ...subject.settings.meta } };
  }
  const opened = await openSubject(job, named, analysis, options.prepare);
  if (opened.experiment !== named.experiment)
    tell(
      `The whole call is too long to attack at once, so this takes cycles ${opened.experiment?.window ?? ''}. --window chooses others.`,
    );
  return opened;
}

/** Shows how many of the target's traces `work` has taken. */
export function showingProgress<Result>(
  target: Target,
  work: (target: Target) => Promise<Result>,
): Promise<Result> {
  const progress = progressOf(target.traceCount);
  return work(withProgress(target, progress.update)).finally(progress.clear);
}
