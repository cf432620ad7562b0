import { type Machine, PC, STATUS } from '../../emulator/machine.ts';

export interface CoreState {
  /** r0 to r15. */
  registers: number[];
  flags: Record<'N' | 'Z' | 'C' | 'V', boolean>;
}

export function stateOf(machine: Machine): CoreState {
  const isSet = (bit: number): boolean => ((machine.register(STATUS) >>> bit) & 1) === 1;
  return {
    registers: Array.from({ length: PC + 1 }, (_, number) => machine.register(number)),
    flags: { N: isSet(31), Z: isSet(30), C: isSet(29), V: isSet(28) },
  };
}
