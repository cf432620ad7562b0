// The traces of a task, under one student's key.
import { fromBase64 } from '../../../common/base64.ts';
import { toHex } from '../../../common/hex.ts';
import { Aes } from '../../../wasm/crypto/aes/aes.ts';
import { experimentOn, type NamedSettings } from '../../catalogue.ts';
import { firmwareDevice } from '../../core/firmware.ts';
import type { Target } from '../../core/target.ts';
import { loadModule } from '../../platform/binaries.ts';
import { tracesAsBlob } from '../../traces/export/blob.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { describeExperiment } from '../description.ts';
import type { Sheet } from './hand-in.ts';
import type { KeyTask } from './task-list.ts';

/** Decoding a large firmware takes longer than capturing a student's traces. */
const ownSettings = new WeakMap<KeyTask, NamedSettings>();

function settingsOf(task: KeyTask): NamedSettings {
  if ('settings' in task) return task.settings;
  const { firmware, probe } = task;
  const settings = ownSettings.get(task) ?? {
    ...probe,
    device: firmwareDevice({ ...firmware, file: fromBase64(firmware.file) }),
  };
  ownSettings.set(task, settings);
  return settings;
}

function withoutOutputs(target: Target): Target {
  return {
    ...target,
    outputSize: 0,
    async *capture(range) {
      for await (const batch of target.capture(range)) yield { ...batch, outputs: new Uint8Array() };
    },
  };
}

/** An .npz. Of the lecturer's firmware it has only the hash. */
export function traceFileOf(
  job: Job,
  task: KeyTask,
  { key, seed, sheet }: { key: Uint8Array; seed: number; sheet?: Sheet },
): Promise<Blob> {
  const experiment = experimentOn({ ...settingsOf(task), key: toHex(key), seed });
  return inSubjob(job, async (subjob) => {
    const whole = await openDeviceTarget(subjob, experiment);
    const target = 'firmware' in task && !task.hasOutputs ? withoutOutputs(whole) : whole;
    const meta = { ...describeExperiment(experiment, target.scale, false), sheet };
    return (await tracesAsBlob(target, meta, 'npz', () => undefined)).blob;
  });
}

/** Gives the last round key of an AES-128 key. */
export async function openKeySchedule(): Promise<(key: Uint8Array) => Uint8Array> {
  const aes = new Aes(await loadModule('aes/core'));
  return (key) => aes.lastRoundKey(key);
}
