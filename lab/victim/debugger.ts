// Runs a device's first call under a debugger, which stops wherever some functions begin.
import type { Range } from '../../common/range.ts';
import { functionAddress } from '../../emulator/firmware/symbols.ts';
import { PC } from '../../emulator/machine.ts';
import { WHOLE_CALL } from '../../emulator/tracing/window.ts';
import type { Arrival, Debugged, Script } from '../core/second-device.ts';
import type { Work } from '../workers/work.ts';
import type { Recorder } from './recorder.ts';
import type { Rig } from './rig.ts';

/** The function's first calls within these cycles. */
function* arrivalsAt(
  rig: Rig,
  name: string,
  { from, to }: Range,
  { most = Infinity, peek }: Script,
): Work<Arrival[]> {
  const { machine, firmware } = rig.program;
  const address = functionAddress(firmware, name);
  const arrivals: Arrival[] = [];
  function note(): void {
    arrivals.push({
      instruction: machine.instructions,
      cycle: machine.cycles,
      registers: [0, 1, 2, 3].map((number) => machine.register(number)),
      peeked: peek?.registers.map((number) => machine.read(machine.register(number), peek.size)) ?? [],
    });
  }

  yield* rig.start(0);
  machine.watch();
  while (from > 0 && machine.run({ cycles: from }) === 'paused') yield;
  machine.watch(address);
  if (machine.register(PC) === address) note();
  while (arrivals.length < most) {
    const stop = machine.run({ cycles: to });
    if (stop === 'watched') note();
    else if (stop !== 'paused') break;
    yield;
  }
  return arrivals;
}

export function* debug(recorder: Recorder, script: Script): Work<Debugged> {
  const { rig } = recorder;
  const { functions, isWithinWindow, takesTrace } = script;
  const whole = isWithinWindow ? undefined : yield* recorder.timeFirstCall();
  const window = yield* rig.locate(0, Infinity);
  const samples = takesTrace ? (yield* recorder.buffered(rig.preview(0))).samples : new Int16Array();
  const names = Array.isArray(functions)
    ? functions
    : rig.program.firmware.symbols.map(({ name }) => name).filter((name) => functions.test(name));
  const arrivals: Debugged['arrivals'] = {};
  for (const name of names)
    arrivals[name] = yield* arrivalsAt(rig, name, whole ? WHOLE_CALL : window, script);
  return { arrivals, origin: window.from, whole, samples, scale: rig.instrument.scale };
}
