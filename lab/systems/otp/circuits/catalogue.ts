// The circuits that come with LeakLab.
import { aes128 } from './aes.ts';
import { type Circuit, SMALL_WIDTH } from './circuit.ts';
import { adder, andGate, comparator } from './small.ts';

export const CIRCUITS: ReadonlyMap<string, () => Circuit> = new Map([
  ['gate', andGate],
  ['adder', () => adder(SMALL_WIDTH)],
  ['comparator', () => comparator(SMALL_WIDTH)],
  ['aes', () => aes128('karatsuba')],
  ['aes-baseline', () => aes128('schoolbook')],
]);
