// Runs a program on values of any kind, one instruction at a time.
import type { Instruction, Register } from './instructions.ts';

export interface Algebra<Value> {
  xor: (a: Value, b: Value) => Value;
  /** Table number `number`, on the values in its first and second register. */
  and: (a: Value, b: Value, number: number) => Value;
}

/** After an instruction. The registers and the memory are the walk's own, and change with the next. */
export interface Walked<Value> {
  instruction: Instruction;
  registers: Partial<Record<Register, Value>>;
  memory: Value[];
  /** The result of a gate. */
  made?: Value;
  output?: Value;
}

export function* walk<Value>(
  instructions: Instruction[],
  inputs: Value[],
  algebra: Algebra<Value>,
): Generator<Walked<Value>, void> {
  const registers = {} as Record<Register, Value>;
  const memory = inputs.slice();
  let tables = 0;
  for (const instruction of instructions) {
    const { mnemonic, address = 0 } = instruction;
    const [verb, names = ''] = mnemonic.split('_');
    const first = names[0] as Register;
    const second = names[1] as Register | undefined;
    const other = second ? registers[second] : (memory[address] as Value);
    const walked: Walked<Value> = { instruction, registers, memory };
    if (verb === 'LOAD') registers[first] = other;
    else if (verb === 'STORE') memory[address] = registers[first];
    else if (verb === 'XOR') {
      walked.made = algebra.xor(registers[first], other);
      registers[first] = walked.made;
    } else if (verb === 'EVAL') {
      walked.made = algebra.and(registers[first], other, tables++);
      registers.C = walked.made;
    } else walked.output = other;
    yield walked;
  }
}
