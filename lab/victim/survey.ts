// What a sweep must know of the clean call before it aims.
import { UserError } from '../../common/errors.ts';
import type { Range } from '../../common/range.ts';
import type { Work } from '../workers/work.ts';
import type { CallResult } from './results.ts';
import type { Rig } from './rig.ts';

export interface Variable {
  name: string;
  size: number;
}

export interface Survey {
  clean: CallResult;
  /** The window, and the instructions that begin in it. */
  cycles: Range;
  instructions: Range;
  /** Those in RAM that hold anything midway through the window. The others belong to code that is not running. */
  variables: Variable[];
}

export function variablesInUse({ program: { machine, firmware } }: Rig): Variable[] {
  const isInRam = (address: number): boolean =>
    firmware.segments.some(
      (each) => each.writable && address >= each.address && address < each.address + each.size,
    );
  return firmware.symbols
    .filter(
      ({ kind, name, value, size }) =>
        kind === 'object' && /^\w+$/.test(name) && isInRam(value) && isInRam(value + size - 1),
    )
    .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index)
    .filter(({ value, size }) => size > 0 && machine.read(value, size).some(Boolean))
    .map(({ name, size }) => ({ name, size }));
}

export function* survey(rig: Rig): Work<Survey> {
  const { machine } = rig.program;
  const clean = yield* rig.call(0, false);
  if (clean.crash !== null) throw new UserError(`Even without a fault, the device ${clean.crash}`);
  const cycles = yield* rig.locate(0, Infinity);

  function* instructionAt(cycle: number): Work<number> {
    while (machine.run({ cycles: cycle }) === 'paused') yield;
    return machine.instructions;
  }
  yield* rig.start(0);
  machine.watch();
  const from = yield* instructionAt(cycles.from);
  yield* instructionAt((cycles.from + cycles.to) / 2);
  const variables = variablesInUse(rig);
  return { clean, cycles, instructions: { from, to: yield* instructionAt(cycles.to) }, variables };
}
