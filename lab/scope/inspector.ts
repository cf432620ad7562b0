// All that there is to know about one sample.
import type { Range } from '../../common/range.ts';
import type { Disassembler } from '../../emulator/debugging/disassembler.ts';
import { smearOf } from '../../emulator/tracing/models.ts';
import { Activities, signalTerms, type Term } from '../../emulator/tracing/terms.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../workers/work.ts';
import { type CoreState, stateOf } from './core-state.ts';
import type { Counterpart } from './divergence.ts';
import type { Place, Track } from './track.ts';

export interface Execution extends Place {
  /** All the modelled cycles that the instruction takes, counted from the start of the call. */
  cycles: Range;
  /** How many instructions of the call came before it. */
  number: number;
  before: CoreState;
  after: CoreState;
  /** Only in a call with faults. Null if the clean call has ended by then. */
  clean?: Counterpart | null;
}

export interface Inspection {
  /** The core's cycle. With a late trigger it is later than the sample's position suggests. */
  cycle: number;
  /** Null in the idle samples that follow the window after a late trigger. */
  execution: Execution | null;
  terms: Term[];
}

export class Inspector {
  private constructor(
    readonly track: Track,
    private readonly rig: Rig,
    private readonly activities: Activities,
  ) {}

  /** It needs a rig other than the track's, since a machine's code is compiled for one model. */
  static *open(track: Track, rig: Rig): Work<Inspector> {
    yield* rig.start(track.index);
    return new Inspector(track, rig, yield* Activities.open(rig.program.machine, track.window));
  }

  private *executionAt(position: number, disassemble: Disassembler): Work<Execution> {
    const { track } = this;
    const { machine } = track.rig.program;
    const owner = yield* track.stopAt(position);
    const start = { ...track.placeOf(owner, disassemble), number: machine.instructions };
    const before = stateOf(machine);
    yield* track.runTo(owner.to);
    return { ...start, cycles: { from: owner.from, to: owner.to }, before, after: stateOf(machine) };
  }

  /** The terms lack only the converter's rounding. */
  *inspect(position: number, disassemble: Disassembler): Work<Inspection> {
    const { track, rig } = this;
    const cycle = track.origin + position;
    const model = rig.experiment.model;
    const from = Math.max(track.origin, cycle - smearOf(model));
    const recent = yield* this.activities.during({ from, to: cycle + 1 });
    const terms = signalTerms(recent, model);
    if (rig.experiment.noise > 0) {
      const { noiseKey } = rig.draws.forCall(track.index);
      terms.push({ name: 'noise', value: rig.instrument.noiseAt(noiseKey, cycle) });
    }
    const execution = position < track.length ? yield* this.executionAt(position, disassemble) : null;
    return { cycle, execution, terms };
  }
}
