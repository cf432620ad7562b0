// A step's values, once registers have been allocated.
import { isRegister, type Step, type Value } from '../steps/steps.ts';
import type { Operand } from './encodings.ts';

export function numberOf(value: Value | undefined): number {
  if (!isRegister(value) || value.number === undefined)
    throw new Error('A value is not in a register of the core.');
  return value.number;
}

/** A constant comes out signed. */
export function operandOf(value: Value | undefined, shift?: Step['shift']): Operand {
  return value?.kind === 'constant' ? { immediate: value.value | 0 } : { register: numberOf(value), shift };
}

export function immediateOf(value: Value | undefined): number {
  if (value?.kind !== 'constant') throw new Error('A value is not a constant.');
  return value.value;
}
