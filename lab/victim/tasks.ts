// A device at work, as a worker holds it.
import type { HeldToken, TokenSender } from '../core/device.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Debugged, Script } from '../core/second-device.ts';
import type { Work } from '../workers/work.ts';
import { debug } from './debugger.ts';
import { Draws } from './draws.ts';
import { Recorder } from './recorder.ts';
import { Rig } from './rig.ts';

export async function openRecorder(experiment: Experiment): Promise<Recorder> {
  return new Recorder(await Rig.open(experiment));
}

export async function debugFirstCall(experiment: Experiment, script: Script): Promise<Work<Debugged>> {
  return debug(await openRecorder(experiment), script);
}

/** The token that the device's sender would make for call number `index`. */
export async function issueToken(experiment: Experiment, index: number, flaw?: string): Promise<HeldToken> {
  const draws = new Draws(experiment);
  const sender = (await experiment.device.oneTime?.openSender(experiment.switches)) as TokenSender;
  return sender({ key: draws.key, random: draws.randomFor(index), once: draws.once }).handOver(flaw);
}
