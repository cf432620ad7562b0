// Cost models of the paper's two FPGA designs, from its average cycles for each class of instruction.
import { sumOf } from '../../../../common/arrays.ts';
import type { Instruction } from './instructions.ts';

/** XOR1 has one register and the memory, and XOR2 two registers. EVAL1 is a table with one input. */
export type InstructionClass = 'LOAD' | 'XOR1' | 'XOR2' | 'STORE' | 'EVAL1' | 'EVAL2' | 'OUT';
export type ByClass = Record<InstructionClass, number>;

export const SOFT_PROCESSOR: ByClass = {
  LOAD: 291.43,
  XOR1: 395.3,
  XOR2: 252,
  STORE: 242,
  EVAL1: 1282.3,
  EVAL2: 1491.68,
  OUT: 581.48,
};
export const STAND_ALONE: ByClass = {
  LOAD: 87.63,
  XOR1: 87.65,
  XOR2: 1,
  STORE: 27.15,
  EVAL1: 109.95,
  EVAL2: 135.05,
  OUT: 135.09,
};

function classOf({ mnemonic, address }: Instruction): InstructionClass {
  const [verb] = mnemonic.split('_');
  if (verb === 'XOR') return address === undefined ? 'XOR2' : 'XOR1';
  return verb === 'EVAL' ? 'EVAL2' : (verb as InstructionClass);
}

export function countClasses(instructions: Instruction[]): ByClass {
  const counts = { LOAD: 0, XOR1: 0, XOR2: 0, STORE: 0, EVAL1: 0, EVAL2: 0, OUT: 0 };
  for (const instruction of instructions) counts[classOf(instruction)]++;
  return counts;
}

/** What the paper's table says of a program. */
export type Totals = Record<
  'and' | 'unary' | 'xor' | 'instructions' | 'reads' | 'writes' | 'outputs',
  number
>;

/** Those totals fix the classes: what neither reads, writes nor has a table is an XOR of two registers. */
export function inferClasses({ and, unary, xor, instructions, reads, writes, outputs }: Totals): ByClass {
  const XOR2 = instructions - reads - writes - and - unary;
  const XOR1 = xor - XOR2;
  return { LOAD: reads - XOR1 - outputs, XOR1, XOR2, STORE: writes, EVAL1: unary, EVAL2: and, OUT: outputs };
}

export function cyclesOn(design: ByClass, counts: ByClass): number {
  const classes = Object.keys(design) as InstructionClass[];
  return sumOf(classes.map((name) => design[name] * counts[name]));
}
