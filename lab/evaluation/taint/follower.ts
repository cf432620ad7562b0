// Makes calls with chosen values, and follows their secrets from the first call through the window.
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Secret } from '../../../emulator/taint/secrets.ts';
import { type Following, Tracker } from '../../../emulator/taint/tracker.ts';
import { locateWindow, runCall } from '../../../emulator/tracing/recorder.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { Ending } from '../../victim/results.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import type { Values } from './values.ts';

export interface Followed {
  ending: Ending;
  /** In cycles. It is empty if the call never got there. */
  window: Range;
  secretsRead: Secret[];
  /** A branch on a secret that came before the window, as in an earlier call. */
  earlierBranch: number | null;
}

/** A value that the firmware was not made for may hang it. So a later call gets this many times the first's instructions. */
const PATIENCE = 16;
const LEAST_LIMIT = 2 ** 20;

export class Follower {
  readonly tracker: Tracker;
  private limit?: number;

  /** `plain` runs at full speed, to learn how a call ends and where its window lies. */
  private constructor(
    readonly plain: Rig,
    private readonly tracked: Rig,
    following: Following,
  ) {
    this.tracker = new Tracker(tracked.program, following);
    tracked.tracker = this.tracker;
  }

  static async open(given: Experiment, following: Following): Promise<Follower> {
    const experiment: Experiment = { ...given, inputs: 'fixed', faults: [] };
    const plain = await Rig.openForEvaluation(experiment);
    return new Follower(plain, await Rig.openForEvaluation(experiment), following);
  }

  /** The first call must return and have a window, or the user is told why not. */
  private *limitAfter(values: Values): Work<number> {
    const { plain } = this;
    plain.draws.imposed = values;
    const { crash, instructions } = yield* plain.call(0, false);
    if (crash !== null) throw new UserError(`The device ${crash}`);
    yield* plain.locate(0, Infinity);
    return Math.min(plain.experiment.limit, Math.max(LEAST_LIMIT, PATIENCE * instructions));
  }

  /** Makes the call without following anything. */
  *end(values: Values): Work<Ending> {
    const { plain } = this;
    this.limit ??= yield* this.limitAfter(values);
    const failure = yield* plain.begin(values);
    return plain.conclude(failure ?? (yield* runCall(plain.program, this.limit)));
  }

  private *runTo(cycles: number): Work<void> {
    const { machine } = this.tracked.program;
    machine.watch();
    while (machine.run({ cycles, instructions: this.limit, slice: 2 ** 17 }) === 'paused') yield;
  }

  /** A later call may crash or hang, and then counts as far as it got. */
  *follow(values: Values): Work<Followed> {
    const { plain, tracked, tracker } = this;
    const ending = yield* this.end(values);
    if (yield* plain.begin(values))
      return { ending, window: { from: 0, to: 0 }, secretsRead: [], earlierBranch: null };
    const window = yield* locateWindow(plain.program, this.limit as number, plain.window, Infinity);

    yield* tracked.begin(values);
    yield* this.runTo(window.from);
    const { earlierBranch } = tracker;
    tracker.startWatching();
    yield* this.runTo(window.to);
    tracker.stopWatching();
    return { ending, window, secretsRead: tracker.secretsRead, earlierBranch };
  }
}
