// What a worker does for the evaluator's checks, which follow secrets through the firmware.
import type { Secret } from '../../emulator/taint/secrets.ts';
import type { Following } from '../../emulator/taint/tracker.ts';
import { Checker, type Constancy } from './constant-time/checker.ts';
import { deviceOf, type Experiment } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import { findCoveringInputs } from './report/power/rounds.ts';
import { type Leaking, type SortedLeaks, sortLeaks } from './report/power/sorting.ts';
import { loadDisassembler } from '../scope/track.ts';
import { type Search, searchNearMisses } from './sweep/near-misses.ts';
import { Allowances } from './taint/allowances.ts';
import { type Gathered, gatherEvidence } from './taint/evidence.ts';
import { Follower } from './taint/follower.ts';
import { FOLLOWING_INPUT } from './taint/right-input.ts';
import { valuesOfCall, Variations } from './taint/values.ts';
import { Draws } from '../victim/draws.ts';
import { Rig } from '../victim/rig.ts';
import type { Handle } from '../workers/body.ts';
import type { Work } from '../victim/recorder.ts';

interface Subject {
  experiment: Experiment;
  file?: Uint8Array;
}

export interface EvaluatingTasks {
  openChecker: (handle: Handle, subject: Subject, secrets: Secret[]) => Promise<void>;
  advanceChecker: (handle: Handle) => Promise<Constancy>;
  gatherEvidence: (
    handle: Handle,
    tests: Experiment[],
    following: Following,
    file?: Uint8Array,
  ) => Promise<Gathered>;
  findCoveringInputs: (handle: Handle, subject: Subject, secrets: Secret[]) => Promise<Uint8Array[]>;
  sortLeaks: (
    handle: Handle,
    subject: Subject,
    leaking: Leaking,
    options: { allow: string[]; order: 1 | 2 },
  ) => Promise<SortedLeaks>;
  searchNearMisses: (handle: Handle, subject: Subject, hasGoal: boolean) => Promise<Search>;
}

/** How the worker's body keeps things for a job, and runs work that can be cancelled. */
interface Body {
  create: (handle: Handle, make: () => Promise<object>) => Promise<void>;
  use: <Result>(
    handle: Handle,
    task: (held: AsyncGenerator<Constancy, void>) => Promise<Result>,
  ) => Promise<Result>;
  finish: <Result>(handle: Handle, work: Work<Result>) => Promise<Result>;
}

async function drawsOf(experiment: Experiment): Promise<Draws> {
  return new Draws(experiment, await deviceOf(experiment)?.openSender?.());
}

export function evaluatingTasks({ create, use, finish }: Body): EvaluatingTasks {
  /** Nothing is kept: the machines go as soon as the work is done. */
  async function once<Result>(handle: Handle, open: () => Promise<Work<Result>>): Promise<Result> {
    await create(handle, () => Promise.resolve({}));
    return use(handle, async () => finish(handle, await open()));
  }

  return {
    openChecker: (handle, { experiment, file }, secrets) =>
      create(handle, async () =>
        (await Checker.open(experiment, secrets, file)).run((work) => finish(handle, work)),
      ),
    advanceChecker: (handle) => use(handle, async (results) => (await results.next()).value as Constancy),

    gatherEvidence: (handle, tests, following, file) =>
      once(handle, async () => {
        const follower = await Follower.open(tests[0] as Experiment, following, file);
        return gatherEvidence(follower, following.secrets, await Promise.all(tests.map(drawsOf)));
      }),

    findCoveringInputs: (handle, { experiment, file }, secrets) =>
      once(handle, async () =>
        findCoveringInputs(
          await Follower.open(experiment, { secrets }, file),
          await Variations.open(experiment),
        ),
      ),

    sortLeaks: (handle, { experiment, file }, leaking, { allow, order }) =>
      once(handle, async () => {
        const following = await Rig.open(experiment, file);
        const sorting = {
          following,
          probing: await Rig.open(experiment, file),
          evaluating: await Rig.openForEvaluation(experiment, file),
          variations: await Variations.open(experiment),
          allowances: new Allowances(allow, following.program.firmware),
          kernels: await loadModule('analysis'),
          disassemble: await loadDisassembler(),
          order,
        };
        return sortLeaks(sorting, leaking);
      }),

    searchNearMisses: (handle, { experiment, file }, hasGoal) =>
      once(handle, async () => {
        const follower = await Follower.open({ ...experiment, window: null }, FOLLOWING_INPUT, file);
        const base = valuesOfCall(await drawsOf(experiment), 0);
        return searchNearMisses(follower, await Variations.open(experiment), base, hasGoal);
      }),
  };
}
