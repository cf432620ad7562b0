// The worker's half of `Target.rehearse` and `Target.study`. The rig is the attacker's own device.
import type { Range } from '../../common/range.ts';
import { functionAddress } from '../../emulator/firmware/symbols.ts';
import { PC } from '../../emulator/machine.ts';
import { WHOLE_CALL } from '../../emulator/tracing/window.ts';
import type { Plan, Rehearsal, Study } from '../core/target.ts';
import type { Recorder, Work } from './recorder.ts';
import { noTrace, type Rig } from './rig.ts';

/** What `note` makes of each of the function's first calls within these cycles. */
function* notesAt<Note>(
  rig: Rig,
  name: string,
  { from, to }: Range,
  most: number,
  note: () => Note,
): Work<Note[]> {
  const { machine, firmware } = rig.program;
  const address = functionAddress(firmware, name);
  const notes: Note[] = [];

  yield* rig.start(0);
  machine.watch();
  while (from > 0 && machine.run({ cycles: from }) === 'paused') yield;
  machine.watch(address);
  if (machine.register(PC) === address) notes.push(note());
  while (notes.length < most) {
    const stop = machine.run({ cycles: to });
    if (stop === 'watched') notes.push(note());
    else if (stop !== 'paused') break;
    yield;
  }
  return notes;
}

export function* rehearse(rig: Rig, functions: string[], most: number): Work<Rehearsal> {
  const { machine } = rig.program;
  const { instructions, cycles, crash } = yield* rig.call(0, false);
  if (crash !== null) throw noTrace(0, crash);
  const origin = (yield* rig.locate(0, Infinity)).from;
  const arrivals: Rehearsal['arrivals'] = {};
  for (const name of functions) {
    arrivals[name] = yield* notesAt(rig, name, WHOLE_CALL, most, () => ({
      instruction: machine.instructions,
      cycle: machine.cycles,
      registers: [0, 1, 2, 3].map((number) => machine.register(number)),
    }));
  }
  return { arrivals, instructions, cycles, origin };
}

export function* study(
  recorder: Recorder,
  { functions, most = Infinity, peek, isTimedOnly }: Plan,
): Work<Study> {
  const { rig } = recorder;
  const { machine } = rig.program;
  const window = yield* rig.locate(0, Infinity);
  const samples = isTimedOnly ? new Int16Array() : (yield* recorder.buffered(rig.preview(0))).samples;
  const stops: Study['stops'] = {};
  for (const name of functions) {
    stops[name] = yield* notesAt(rig, name, window, most, () => ({
      position: machine.cycles - window.from,
      peeked: peek?.registers.map((number) => machine.read(machine.register(number), peek.size)) ?? [],
    }));
  }
  return { samples, scale: rig.instrument.scale, stops };
}
