import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import type { Range } from '../../common/range.ts';
import { type Fault, parseFault } from '../../emulator/faults/fault.ts';
import { Glitcher } from '../../emulator/faults/glitcher.ts';
import { checkPlace } from '../../emulator/faults/places.ts';
import { checkStrikes, type Strike } from '../../emulator/faults/strikes.ts';
import { resultRegisters } from '../../emulator/firmware/aapcs.ts';
import { type Call, roleSize } from '../../emulator/firmware/call.ts';
import { withoutAdvice } from '../../emulator/firmware/crash.ts';
import { Program } from '../../emulator/firmware/program.ts';
import { seedStubs, STUB_SEED_SIZE } from '../../emulator/firmware/stubs.ts';
import { functionAddress, type Span, symbolSpan } from '../../emulator/firmware/symbols.ts';
import { Machine, type Snapshot } from '../../emulator/machine.ts';
import type { Tracker } from '../../emulator/taint/tracker.ts';
import { boot } from '../../emulator/tracing/boot.ts';
import { Instrument } from '../../emulator/tracing/instrument.ts';
import {
  locateWindow,
  type Outcome,
  recordCall,
  recordWindow,
  runCall,
  type Sampling,
  type Trigger,
} from '../../emulator/tracing/recorder.ts';
import { functionsIn, parseWindow, WHOLE_CALL } from '../../emulator/tracing/window.ts';
import type { Refresher, TokenSender } from '../core/device.ts';
import { callsOf, type Experiment, variedArgument } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import { memoryLimit } from '../platform/memory.ts';
import { type Draw, Draws, type Supplies } from './draws.ts';
import { History } from './history.ts';
import { firmwareOf } from './images.ts';
import { type CallResult, type Ending, noTrace, tooManySamples } from './results.ts';

interface Begun {
  limit: number;
  glitched?: { clean: Outcome; glitcher: Glitcher };
}

/** Firmware raises the alarm by setting this variable to anything but zero. */
const ALARM = 'alarm_raised';

/** A fault may rightly lead a very short call down a path several times as long. */
const LEAST_FAULTED_LIMIT = 1000;

/** The first call that takes anything which changes from trace to trace; or else the measured one. */
function firstVaryingCall(calls: Call[], experiment: Experiment): number {
  const drawn = ['input', 'public', 'random', variedArgument(experiment)];
  const first = calls.findIndex(({ args }) => args.some(({ kind }) => drawn.includes(kind)));
  return first < 0 ? calls.length - 1 : first;
}

/** An experiment's device with its key installed, on a machine with an instrument attached. */
export class Rig {
  readonly instrument: Instrument;
  readonly window: Trigger;
  /** The calls before this one are the same for every trace, so they run once. */
  private readonly firstRepeated: number;
  private ready?: Snapshot;
  /** Only in a rig for evaluation: the machine before start-up. */
  private unstarted?: Snapshot;
  private readonly faults: Fault[];
  private readonly alarmSpan?: Span;
  private readonly keptSpans: Span[];
  /** Without an `out:` argument, the output is what became of the input. */
  private readonly output: { role: 'out' | 'input'; size: number };
  /** Those of the measured call. Without debug information, r0 may hold its result. */
  private readonly resultRegisters: number[];
  private history?: History;
  /**
   * What the next call finds in the variables that the device keeps. An empty list leaves them as they were
   * installed, and without one they are as the experiment's earlier calls left them.
   */
  kept?: Uint8Array[];
  /** Only for a rig from `openForEvaluation`. */
  tracker?: Tracker;

  private constructor(
    readonly experiment: Experiment,
    readonly program: Program,
    readonly draws: Draws,
    private readonly refresher?: Refresher,
    private readonly tokenSender?: TokenSender,
  ) {
    this.window = this.triggerFor(experiment.window);
    this.instrument = new Instrument(program.machine, experiment.model, experiment.noise);
    this.firstRepeated = firstVaryingCall(program.calls, experiment);
    const role = roleSize(program.calls, 'out') > 0 ? 'out' : 'input';
    this.output = { role, size: roleSize(program.calls, role) };
    program.fill('key', draws.key);
    program.fill('once', draws.once);
    this.seedStubs(draws.once);

    const { firmware } = program;
    this.resultRegisters = resultRegisters(firmware, (program.calls.at(-1) as Call).name) ?? [0];
    this.faults = experiment.faults.map(parseFault);
    if (firmware.symbols.some(({ name }) => name === ALARM)) this.alarmSpan = symbolSpan(firmware, ALARM);
    const keeps = experiment.device.keeps?.(experiment.switches) ?? [];
    this.keptSpans = keeps.map((name) => symbolSpan(firmware, name));
  }

  static async open(experiment: Experiment): Promise<Rig> {
    const [firmware, emulator] = await Promise.all([firmwareOf(experiment), loadModule('emulator')]);
    const machine = await Machine.open(emulator, experiment.cpu);
    const program = new Program(machine, firmware, callsOf(experiment));
    const { device, switches } = experiment;
    return new Rig(
      experiment,
      program,
      await Draws.open(experiment),
      await device.openRefresher?.(switches),
      await device.oneTime?.openSender(switches),
    );
  }

  /** A rig that makes all the calls each time, so that any value may be imposed on its draws. */
  static async openForEvaluation(experiment: Experiment): Promise<Rig> {
    const rig = await Rig.open(experiment);
    rig.unstarted = rig.program.machine.snapshot();
    rig.kept = [];
    return rig;
  }

  private triggerFor(text: string | null): Trigger {
    const window = text === null ? WHOLE_CALL : parseWindow(text);
    if (!('function' in window)) return window;
    return functionsIn(window).map((name) => functionAddress(this.program.firmware, name));
  }

  /** Their seed is what is left of these bytes when the arguments have had theirs. */
  private seedStubs(drawn: Uint8Array): void {
    const { machine, firmware } = this.program;
    if (firmware.stubs?.length) seedStubs(machine, drawn.subarray(-STUB_SEED_SIZE));
  }

  private readKept(): Uint8Array[] {
    return this.keptSpans.map(({ address, size }) => this.program.machine.read(address, size));
  }

  /** Returns the outcome of the first of these calls that does not return. */
  private *runEarlier(from: number, to: number): Sampling<Outcome | undefined> {
    for (let index = from; index < to; index++) {
      this.program.start(index);
      const { ending, crash } = yield* runCall(this.program, this.experiment.limit);
      if (crash === null) continue;
      return {
        ending,
        crash: `${crash} (This was in the earlier call of ${this.program.currentCall}.)`,
        instructions: 0,
        cycles: 0,
      };
    }
    return undefined;
  }

  /** Gives the device all that is new in a call. */
  supply({ input, random, key, once }: Supplies): void {
    const { program } = this;
    if (key) program.fill('key', key);
    if (once) program.fill('once', once);
    program.fill('input', input);
    program.fill('random', random);
    this.seedStubs(random);
    const token = this.tokenSender?.({ key: key ?? this.draws.key, random, once: once ?? this.draws.once });
    token?.plugInto(program.machine);
  }

  /** Start-up, and the calls that are the same for every trace. */
  private *install(): Sampling<Outcome | undefined> {
    const failure = yield* boot(this.program, this.experiment.limit);
    return failure ?? (yield* this.runEarlier(0, this.firstRepeated));
  }

  private *installOnce(supplies: Supplies): Sampling<Outcome | undefined> {
    const { machine } = this.program;
    if (!this.ready) {
      const failure = yield* this.install();
      if (failure) return failure;
      this.ready = machine.snapshot();
    }
    machine.restore(this.ready);
    this.supply(supplies);
    return undefined;
  }

  /** The stubs give the same numbers as they would to `installOnce`. */
  private *installAfresh(unstarted: Snapshot, supplies: Supplies): Sampling<Outcome | undefined> {
    this.program.machine.restore(unstarted);
    this.supply(supplies);
    this.tracker?.begin();
    this.seedStubs(supplies.once ?? this.draws.once);
    const failure = yield* this.install();
    this.seedStubs(supplies.random);
    return failure;
  }

  private *prepare(supplies: Supplies): Sampling<Outcome | undefined> {
    const { unstarted, program } = this;
    const failure = yield* unstarted ? this.installAfresh(unstarted, supplies) : this.installOnce(supplies);
    return failure ?? (yield* this.runEarlier(this.firstRepeated, program.calls.length - 1));
  }

  private readOutput(): Uint8Array {
    const output = new Uint8Array(this.output.size);
    this.program.collect(this.output.role, output);
    return output;
  }

  private windowMissed({ cycles }: Outcome): UserError {
    const window = this.experiment.window ?? '';
    if (Array.isArray(this.window))
      return new UserError(
        `The window is empty: the measured call never calls ${window}. It may have been inlined.`,
      );
    return new UserError(
      `The window ${window} is empty: the measured call ends after ${formatCount(cycles)} cycles.`,
    );
  }

  private startWith(kept: Uint8Array[]): void {
    const { program } = this;
    for (const [at, { address }] of this.keptSpans.entries())
      if (kept[at]) program.machine.write(address, kept[at]);
    program.start(program.calls.length - 1);
  }

  /** Our own C is built for the host too, where it is far quicker. Edited C has to run on the core. */
  private *keptAfter(kept: Uint8Array[], index: number): Sampling<Uint8Array[]> {
    const { device, limit } = this.experiment;
    if (!device.code) return (this.refresher as Refresher)(kept, this.draws.randomFor(index));
    const failure = yield* this.prepare(this.draws.forCall(index));
    this.startWith(kept);
    const { crash } = failure ?? (yield* runCall(this.program, limit));
    if (crash !== null) throw noTrace(index, crash);
    return this.readKept();
  }

  /** The machine must hold what installing left, and holds it again afterwards. What is installed for one call has no past. */
  private *keptBefore(index: number, supplies: Supplies): Sampling<Uint8Array[]> {
    if (!this.refresher || supplies.key || supplies.once) return [];
    this.history ??= new History(this.readKept(), this.keptAfter.bind(this));
    const kept = yield* this.history.before(index);
    if (this.experiment.device.code) yield* this.prepare(supplies);
    return kept;
  }

  /** Leaves the machine at the first instruction of the measured call, or returns why it cannot. */
  *begin(supplies: Supplies, index = 0): Sampling<Outcome | undefined> {
    const failure = yield* this.prepare(supplies);
    if (failure) return failure;
    this.startWith(this.kept ?? (yield* this.keptBefore(index, supplies)));
    return undefined;
  }

  /** As `begin`, with no reset: the call finds all memory as the last one left it. The key must be the same. */
  *beginNext(supplies: Supplies): Sampling<Outcome | undefined> {
    this.supply(supplies);
    const failure = yield* this.runEarlier(this.firstRepeated, this.program.calls.length - 1);
    if (!failure) this.startWith([]);
    return failure;
  }

  /** Aims the glitcher's shot number `shot` at the call under way. */
  arm(faults: Fault[], shot: number): Glitcher {
    const { machine, firmware } = this.program;
    // A place that does not exist is an error, even if this shot happens to miss.
    for (const fault of faults) if ('place' in fault) checkPlace(machine, firmware, fault.place);
    return new Glitcher(machine, firmware, this.draws.aim(shot, faults), this.draws.scramble(shot));
  }

  /** The instructions after which a faulted call has hung. */
  limitAfter(clean: Outcome): number {
    const { limit } = this.experiment;
    return clean.crash === null
      ? Math.min(limit, Math.max(LEAST_FAULTED_LIMIT, 3 * clean.instructions))
      : limit;
  }

  /** What the call that has just ended has left. */
  conclude(outcome: Outcome, strikes: Strike[] = []): Ending {
    const { machine } = this.program;
    const { alarmSpan } = this;
    const { ending, crash, instructions, cycles } = outcome;
    const returned = crash === null;
    return {
      ending,
      instructions,
      cycles,
      crash: crash && strikes.length > 0 ? withoutAdvice(crash) : crash,
      output: returned ? this.readOutput() : null,
      returned: returned ? machine.register(0) : null,
      result: returned ? this.resultRegisters.map((number) => machine.register(number)) : [],
      alarm: alarmSpan !== undefined && machine.read(alarmSpan.address, alarmSpan.size).some(Boolean),
      kept: this.readKept(),
    };
  }

  /** As `begin`, with the faults armed. That takes a clean run first, to know how long a call should be. */
  private *beginFaulted(index: number, draw: Draw, faults: Fault[]): Sampling<Begun | Outcome> {
    const failure = yield* this.begin(draw, index);
    if (failure || faults.length === 0) return failure ?? { limit: this.experiment.limit };
    const clean = yield* runCall(this.program, this.experiment.limit);
    yield* this.begin(draw, index);
    return { limit: this.limitAfter(clean), glitched: { clean, glitcher: this.arm(faults, index) } };
  }

  /** Leaves the machine at the first instruction of call number `index`, and returns that call's limit. */
  *start(index: number, draw = this.draws.forCall(index)): Sampling<number> {
    const begun = yield* this.beginFaulted(index, draw, this.faults);
    if ('crash' in begun) throw noTrace(index, begun.crash ?? '');
    return begun.limit;
  }

  /** The window's cycles in call number `index`. It refuses a window that is empty or too long. */
  *locate(index: number, most = memoryLimit().samplesPerTrace): Sampling<Range> {
    const limit = yield* this.start(index);
    const { from, to } = yield* locateWindow(this.program, limit, this.window, most + 1);
    if (to - from > most) throw tooManySamples();
    if (to > from) return { from, to };
    const outcome = yield* this.call(index, false);
    throw outcome.crash === null ? this.windowMissed(outcome) : noTrace(index, outcome.crash);
  }

  /** Hands over the window's samples of call number `index`, and leaves the rest of the call unmade. */
  *preview(index: number, draw = this.draws.forCall(index)): Sampling<void> {
    const { program, instrument, window } = this;
    const { noiseKey, lateness } = draw;
    yield* recordWindow(program, yield* this.start(index, draw), { instrument, window, noiseKey, lateness });
  }

  /** The same for a chosen input and window, after which the power is cut. It returns what the device kept. */
  *interrupt(index: number, input: Uint8Array, window: string): Sampling<Uint8Array[]> {
    const { program, instrument } = this;
    const draw = this.draws.forCall(index);
    const { noiseKey, lateness } = draw;
    const begun = yield* this.beginFaulted(index, { ...draw, input }, this.faults);
    if ('crash' in begun) throw noTrace(index, begun.crash ?? '');
    yield* recordWindow(program, begun.limit, {
      instrument,
      window: this.triggerFor(window),
      noiseKey,
      lateness,
    });
    return this.readKept();
  }

  /**
   * Makes call number `index` of the experiment, and hands over its window's samples if `recording`.
   * A `chosen` input takes the place of the one that the seed gives, and `faults` of the experiment's.
   * The recording may stop once it has `enough` samples.
   */
  *call(
    index: number,
    recording: boolean,
    chosen?: Uint8Array,
    faults?: string[],
    enough?: number,
  ): Sampling<CallResult> {
    const { program, instrument, window } = this;
    const draw = this.draws.forCall(index);
    draw.input = chosen ?? draw.input;
    const { input, group, noiseKey, lateness } = draw;
    const aimed = faults?.map(parseFault) ?? this.faults;
    // Spreading these objects would take as long as tracing AES does.
    const resultOf = (outcome: Outcome & { recorded?: Range }, strikes: Strike[] = []): CallResult => {
      const { recorded = { from: 0, to: 0 } } = outcome;
      return Object.assign(this.conclude(outcome, strikes), { input, group, strikes, recorded });
    };
    const begun = yield* this.beginFaulted(index, draw, aimed);
    if ('crash' in begun) return resultOf(begun);

    const { limit, glitched } = begun;
    const outcome = yield* recording
      ? recordCall(program, limit, { instrument, window, noiseKey, lateness, enough })
      : runCall(program, limit);
    const result = resultOf(outcome, glitched?.glitcher.strikes);
    if (glitched) checkStrikes(aimed, result.strikes, glitched.clean, outcome);
    if (recording && outcome.crash === null && result.recorded.to === result.recorded.from)
      throw this.windowMissed(outcome);
    return result;
  }
}
