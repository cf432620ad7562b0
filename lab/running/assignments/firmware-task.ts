// Makes a task of the lecturer's firmware. It first makes sure that the traces can give the key away, and that
// nothing else in a student's file does.
import { randomBytes } from '@noble/hashes/utils.js';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { toBase64 } from '../../../common/base64.ts';
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import type { ModelName } from '../../../emulator/tracing/models.ts';
import { findAttack } from '../../catalogue.ts';
import { drawnSize, type Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { secretSeed } from '../../core/seed.ts';
import type { GuessesStep } from '../../core/steps.ts';
import type { Batch } from '../../core/target.ts';
import { openContents } from '../../traces/contents.ts';
import { sourceOfBlob } from '../../traces/tables/source.ts';
import { arrange, type TraceSet } from '../../traces/trace-set.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import type * as victimTasks from '../../victim/tasks.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { runAnalysis } from '../analyses.ts';
import { openSubject } from '../subjects.ts';
import { secretFrom } from './assignment.ts';
import { type FirmwareTask, type KeyQuestion, MOST_KEY_BYTES, wordingOf } from './own-tasks.ts';
import { openKeySchedule, traceFileOf } from './trace-files.ts';

export const USUAL_TRACES = 500;

const MOST_FIRMWARE_MIB = 8;
const MOST_FILE_MEGABYTES = 64;

/** The calls that are compared under each two keys. */
const PROBED_CALLS = 4;

/** An output byte that depends on no more bytes of the key than this can be searched for them. */
const SEARCHABLE_BYTES = 6;

/** The attacks that work from a file alone, the simplest first. */
const REHEARSED = { key: ['cpa', 'cpa-last-round', 'cpa-second-order'], PIN: ['pin-cpa'] };

export interface FirmwareRequest {
  title: string;
  question?: string;
  secret: KeyQuestion['secret'];
  /** Even if wanted, outputs that would give the key away are left out. */
  wantsOutputs: boolean;
  /** On the lecturer's firmware. Its key and its seed are not used. */
  experiment: Experiment;
}

/** What is being done, and how far all the work is, from 0 to 1. */
type Report = (fraction: number, doing: string) => void;

const unitOf = (secret: KeyQuestion['secret']): string => (secret === 'key' ? 'byte' : 'digit');

function keySizeOf(experiment: Experiment): number {
  const size = drawnSize(experiment, 'key');
  if (size === 0)
    throw new UserError(
      'Each student needs a key of their own, so one of the calls must take it: give that argument as key:N. A key that is built into the firmware would be the same for all.',
    );
  if (size > MOST_KEY_BYTES)
    throw new UserError(`The key has ${formatCount(size)} bytes, and a task’s may have ${MOST_KEY_BYTES}.`);
  return size;
}

/** Of one student's file. */
async function kilobytesOf(job: Job, experiment: Experiment): Promise<number> {
  const { sampleCount, inputSize, outputSize } = await inSubjob(job, (subjob) =>
    openDeviceTarget(subjob, experiment),
  );
  const kilobytes = Math.ceil((experiment.traces * (2 * sampleCount + inputSize + outputSize)) / 1000);
  if (kilobytes <= 1000 * MOST_FILE_MEGABYTES) return kilobytes;
  throw new UserError(
    `${countOf(experiment.traces, 'trace')} of ${countOf(sampleCount, 'sample')} would take ${formatCount(Math.ceil(kilobytes / 1000))} MB for each student, and the limit is ${MOST_FILE_MEGABYTES} MB. Choose a shorter window, or fewer traces.`,
  );
}

/** What changes when one byte of the key does. */
interface Reach {
  isInTraces: boolean;
  /** For each byte of the output. */
  isInOutput: boolean[];
}

async function reachOfEachByte(
  job: Job,
  experiment: Experiment,
  key: Uint8Array,
  report: Report,
): Promise<Reach[]> {
  const measure = (changed: Uint8Array): Promise<Batch> =>
    inSubjob(job, (subjob) =>
      subjob
        .nextWorker()
        .hold<typeof victimTasks>('victim')
        .openRecorder({ ...experiment, key: toHex(changed), noise: 0 })
        .measure({ from: 0, to: PROBED_CALLS }),
    );
  const before = await measure(key);
  const outputSize = before.outputs.length / PROBED_CALLS;
  const reaches: Reach[] = [];
  for (const [at, byte] of key.entries()) {
    report((0.3 * at) / key.length, 'Following the key into the traces and the outputs');
    // A digit stays a digit.
    const { samples, outputs } = await measure(key.with(at, byte ^ 1));
    reaches.push({
      isInTraces: samples.some((sample, index) => sample !== before.samples[index]),
      isInOutput: upTo(outputSize).map((place) =>
        outputs.some((output, index) => index % outputSize === place && output !== before.outputs[index]),
      ),
    });
  }
  return reaches;
}

function checkReached(reaches: Reach[], { window }: Experiment, unit: string): void {
  const missed = reaches.filter(({ isInTraces }) => !isInTraces).length;
  if (missed === 0) return;
  const where = window === null ? 'The traces of random inputs' : `The traces of ${window}`;
  const advice =
    window === null ? 'Check the size in key:N' : 'Choose a wider window, or check the size in key:N';
  throw new UserError(
    `${where} do not depend on ${missed} of the secret’s ${countOf(reaches.length, unit)}, so no student could find all of it. ${advice}.`,
  );
}

/** Whether a student could work some of the secret out from inputs and outputs, with no traces. */
function doOutputsTell(reaches: Reach[], secret: KeyQuestion['secret']): boolean {
  const searchable = secret === 'PIN' ? reaches.length : SEARCHABLE_BYTES;
  return itemAt(reaches, 0).isInOutput.some((_, place) => {
    const { length } = reaches.filter(({ isInOutput }) => isInOutput[place]);
    return length > 0 && length <= searchable;
  });
}

/** The parts of the key that an attack finds. It finds none in a file that it cannot take. */
async function partsFound(job: Job, set: TraceSet, name: string, key: Uint8Array): Promise<number> {
  try {
    const opened = await openSubject(job, { set, settings: {} }, findAttack(name));
    const frames = runAnalysis(job, { analysis: name, options: {} }, opened, { pace: 'enough' });
    const { key: found, parts, target, confirmed } = (await lastOf(frames)) as GuessesStep;
    if (confirmed && found && toHex(found) === toHex(key)) return key.length;
    const sought = target === 'key' ? key : (await openKeySchedule())(key);
    return parts.filter(({ leaders }, at) => leaders[0] === sought[at]).length;
  } catch (error) {
    if (error instanceof UserError) return 0;
    throw error;
  }
}

/** Attacks a file as a student would get it, and says how that went. */
async function rehearse(
  job: Job,
  task: FirmwareTask,
  key: Uint8Array,
  report: Report,
): Promise<Pick<FirmwareTask, 'teaches' | 'takesRoundKey'>> {
  report(0.3, 'Capturing a trial file');
  const file = await traceFileOf(job, task, { key, seed: secretSeed() });
  const set = await arrange(await openContents([sourceOfBlob('trial.npz', file)]));
  const names = REHEARSED[task.secret].filter((name) => name !== 'cpa-last-round' || task.size === 16);
  let best = { name: '', parts: 0 };
  for (const [index, name] of names.entries()) {
    if (best.parts === task.size) break;
    report(0.4 + (0.6 * index) / names.length, `Attacking it: ${findAttack(name).title}`);
    const parts = await inSubjob(job, (subjob) => partsFound(subjob, set, name, key));
    if (parts > best.parts) best = { name, parts };
  }

  const whole = countOf(task.size, unitOf(task.secret));
  const byLuck = task.secret === 'PIN' ? task.size / 2 : task.size / 8;
  if (best.parts <= byLuck)
    return {
      teaches:
        'In a trial, none of LeakLab’s attacks did better than a guess. They know AES and PIN checks. For those, give more traces or less noise; for other code, students must write an attack of their own.',
      takesRoundKey: false,
    };
  const found = best.parts === task.size ? `all ${whole}` : `only ${best.parts} of the ${whole}`;
  return {
    teaches: `In a trial, "${findAttack(best.name).title}" found ${found} from a student’s file alone.`,
    takesRoundKey: best.name === 'cpa-last-round',
  };
}

export async function makeFirmwareTask(
  job: Job,
  request: FirmwareRequest,
  report: Report,
): Promise<FirmwareTask> {
  const { secret, wantsOutputs } = request;
  const { device, cpu, model, noise, jitter, window, traces } = request.experiment;
  const { own } = device;
  if (!own)
    throw new UserError(`${device.name} is one of LeakLab’s devices. Give a firmware file of your own.`);
  if (own.file.length > MOST_FIRMWARE_MIB * 2 ** 20)
    throw new UserError(
      `A task’s firmware may have ${MOST_FIRMWARE_MIB} MiB. Strip its debugging information.`,
    );
  const size = keySizeOf(request.experiment);
  const usual = `These traces are of your lecturer’s firmware. Find its ${secret}, of ${countOf(size, unitOf(secret))}.`;
  const wording = wordingOf(request, usual);

  const key = secretFrom(randomBytes, { secret, size });
  const experiment = { ...request.experiment, key: toHex(key), seed: secretSeed() };
  const kilobytes = await kilobytesOf(job, experiment);
  const reaches = await reachOfEachByte(job, experiment, key, report);
  checkReached(reaches, experiment, unitOf(secret));
  const isWithheld = wantsOutputs && doOutputsTell(reaches, secret);

  const { calls, base, symbols, memory, stubs } = own;
  const task: FirmwareTask = {
    ...wording,
    kind: 'key',
    secret,
    size,
    teaches: '',
    takesRoundKey: false,
    kilobytes,
    hasOutputs: wantsOutputs && !isWithheld,
    firmware: { name: device.name, file: toBase64(own.file), calls, cpu, base, symbols, memory, stubs },
    probe: { model: model.name as ModelName, noise, jitter, window, traces },
  };
  const { teaches, takesRoundKey } = await rehearse(job, task, key, report);
  const note = isWithheld
    ? ` The files leave out the outputs, which would give the ${secret} away with no traces.`
    : '';
  return { ...task, teaches: teaches + note, takesRoundKey };
}
