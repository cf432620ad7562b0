// A worker's side of the test of results: it makes the calls, and finds the line behind one that went wrong.
import { functionAddress } from '../../../emulator/firmware/symbols.ts';
import { LR, PC, SP } from '../../../emulator/machine.ts';
import { type Outcome, runCall } from '../../../emulator/tracing/recorder.ts';
import type { Experiment } from '../../core/experiment.ts';
import { type Location, Locations } from '../../evaluation/taint/locations.ts';
import type { Ending } from '../../victim/results.ts';
import { Rig } from '../../victim/rig.ts';
import type { Work } from '../../workers/work.ts';
import type { Case } from './types.ts';

/** Code that is far slower than the original gets fewer calls, so that its test still ends within seconds. */
const MOST_INSTRUCTIONS = 2 ** 28;

/** A call that has hung is watched for this many more instructions, to see which loop it is in. */
const WATCHED_STEPS = 4000;

export class Caller {
  private readonly locations: Locations;

  private constructor(private readonly rig: Rig) {
    this.locations = new Locations(rig.program.firmware);
  }

  static async open(experiment: Experiment): Promise<Caller> {
    const whole: Experiment = { ...experiment, inputs: 'fixed', window: null, faults: [] };
    return new Caller(await Rig.openForEvaluation(whole));
  }

  private begin({ values }: Case, followsLast = false): Work<Outcome | undefined> {
    return followsLast ? this.rig.beginNext(values) : this.rig.begin(values);
  }

  private *conclude(failure: Outcome | undefined, limit = this.rig.experiment.limit): Work<Ending> {
    return this.rig.conclude(failure ?? (yield* runCall(this.rig.program, limit)));
  }

  /** Makes all but the last of these calls in a row, and begins the last. */
  private *beginLast(row: Case[]): Work<Outcome | undefined> {
    let failure: Outcome | undefined;
    for (const [index, each] of row.entries()) {
      if (index > 0) yield* this.conclude(failure);
      failure = yield* this.begin(each, index > 0);
    }
    return failure;
  }

  private *end(row: Case[]): Work<Ending> {
    return yield* this.conclude(yield* this.beginLast(row));
  }

  /** It makes them all, unless it `stops` after a call that hangs, or when its time is up. */
  *make(
    cases: Case[],
    { stops, limit }: { stops?: 'at a hang' | 'in time'; limit?: number } = {},
  ): Work<Ending[]> {
    const endings: Ending[] = [];
    let instructions = 0;
    for (const each of cases) {
      const ending = yield* this.conclude(yield* this.begin(each, each.followsLast), limit);
      endings.push(ending);
      instructions += ending.instructions;
      if (stops === 'at a hang' && ending.ending === 'hung') break;
      if (stops === 'in time' && instructions > MOST_INSTRUCTIONS) break;
      yield;
    }
    return endings;
  }

  private here(): Location {
    return this.locations.at(this.rig.program.machine.register(PC));
  }

  /** Where the row's last call crashes, or where it called the library's routine that does. */
  *findCrash(row: Case[]): Work<Location> {
    yield* this.end(row);
    const place = this.here();
    if (place.file !== null && !this.locations.isInLibrary(place.address)) return place;
    return this.locations.at((this.rig.program.machine.register(LR) & ~1) - 2);
  }

  /** The jump back of the outermost loop that the call is seen in, in these files if in any. */
  *findLoop(row: Case[], files: string[]): Work<Location> {
    const { machine } = this.rig.program;
    yield* this.end(row);
    const steps = [];
    for (let step = 0; step < WATCHED_STEPS; step++) {
      const place = this.here();
      steps.push({ place, stack: machine.register(SP), isOwn: files.includes(place.file ?? '') });
      machine.run({ instructions: machine.instructions + 1 });
    }
    steps.sort(
      (a, b) => Number(b.isOwn) - Number(a.isOwn) || b.stack - a.stack || b.place.address - a.place.address,
    );
    return steps[0]?.place ?? this.here();
  }

  private *runTo(row: Case[], instructions: number): Work<void> {
    const { machine } = this.rig.program;
    yield* this.beginLast(row);
    machine.watch();
    while (instructions > 0 && machine.run({ instructions }) === 'paused') yield;
  }

  /** An instruction that gives a byte of the output, or the alarm, its last value; or else the measured function's first. */
  *findWriter(row: Case[], what: number | 'alarm' | 'result'): Work<Location> {
    const { rig } = this;
    const ending = yield* this.end(row);
    const read = ({ output, alarm }: Ending): unknown =>
      typeof what === 'number' ? output?.[what] : what === 'alarm' && alarm;
    const isFinal = (): boolean => read(rig.conclude(ending)) === read(ending);

    yield* this.runTo(row, 0);
    if (isFinal()) return this.locations.at(functionAddress(rig.program.firmware, rig.program.currentCall));
    let before = 0;
    let after = ending.instructions;
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      yield* this.runTo(row, middle);
      if (isFinal()) after = middle;
      else before = middle;
    }
    yield* this.runTo(row, before);
    return this.here();
  }
}
