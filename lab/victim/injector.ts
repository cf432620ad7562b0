// Makes faulted calls on a rig, without traces. It keeps a snapshot from just before the last fault,
// so a call that begins the same way and is struck no earlier need not run that far again.
import { toHex } from '../../common/hex.ts';
import { type Fault, parseFault } from '../../emulator/faults/fault.ts';
import type { Strike } from '../../emulator/faults/strikes.ts';
import { MOST_CYCLES_PER_INSTRUCTION, type Snapshot } from '../../emulator/machine.ts';
import { type Outcome, runCall } from '../../emulator/tracing/recorder.ts';
import type { Work } from '../workers/work.ts';
import type { Draw } from './draws.ts';
import { type Ending, noTrace } from './results.ts';
import type { Rig } from './rig.ts';

export interface FaultOrder {
  /** The call whose random numbers the device gets, and whose input unless one is chosen. */
  call: number;
  /** The number that decides the glitcher's own luck. */
  shot: number;
  input?: Uint8Array;
  faults: string[];
  kept?: Uint8Array[];
}

export type Fired = Ending & { strikes: Strike[] };

interface Checkpoint {
  /** All that the call started from. */
  beginning: string;
  instructions: number;
  cycles: number;
  snapshot: Snapshot;
}

export class Injector {
  private checkpoint?: Checkpoint;
  private clean?: Outcome;
  /** A sweep strikes one call throughout, and drawing a curve's point costs more than a short try. */
  private drawn?: Draw & { call: number };

  constructor(private readonly rig: Rig) {}

  /** Runs a call as far as it can without reaching any of these faults. */
  private *approach({ call, input: chosen, kept }: FaultOrder, faults: Fault[]): Work<void> {
    const { rig, checkpoint } = this;
    const { machine } = rig.program;
    if (this.drawn?.call !== call) this.drawn = { ...rig.draws.forCall(call), call };
    const input = chosen ?? this.drawn.input;
    const random = this.drawn.random;
    const beginning = [input, random, ...(kept ?? [])].map(toHex).join();
    const earliest = (unit: Fault['unit']): number =>
      Math.min(...faults.map((fault) => (fault.unit === unit ? fault.at : Infinity))) -
      rig.experiment.faultJitter;
    const until = {
      instructions: Math.min(earliest('i'), rig.limitAfter(this.clean as Outcome)),
      cycles: earliest('c') - MOST_CYCLES_PER_INSTRUCTION,
    };

    const isOnTheWay =
      checkpoint?.beginning === beginning &&
      checkpoint.instructions <= until.instructions &&
      checkpoint.cycles <= earliest('c');
    if (isOnTheWay) {
      machine.interference = undefined;
      machine.restore(checkpoint.snapshot);
    } else {
      rig.kept = kept;
      const failure = yield* rig.begin({ input, random });
      if (failure) throw noTrace(call, failure.crash ?? '');
    }
    if (faults.length === 0) return;
    machine.watch();
    while (machine.run(until) === 'paused') yield;
    const { instructions, cycles } = machine;
    if (!isOnTheWay || instructions > checkpoint.instructions)
      this.checkpoint = { beginning, instructions, cycles, snapshot: machine.snapshot() };
  }

  private *fire(order: FaultOrder): Work<Fired> {
    const { rig } = this;
    rig.kept = undefined;
    this.clean ??= yield* rig.call(0, false, undefined, []);
    const faults = order.faults.map(parseFault);
    yield* this.approach(order, faults);
    const glitcher = rig.arm(faults, order.shot);
    const outcome = yield* runCall(rig.program, rig.limitAfter(this.clean));
    return { ...rig.conclude(outcome, glitcher.strikes), strikes: glitcher.strikes };
  }

  *fireAll(orders: FaultOrder[]): Work<Fired[]> {
    const results = [];
    for (const order of orders) {
      results.push(yield* this.fire(order));
      yield;
    }
    return results;
  }
}
