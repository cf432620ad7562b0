// From a circuit to the evaluator's program.
import { sumOf } from '../../../../common/arrays.ts';
import type { Range } from '../../../../common/range.ts';
import { LABEL_BYTES, TABLE_BYTES } from '../../../../wasm/crypto/otp/otp.ts';
import type { Circuit } from './circuit.ts';
import { type Instruction, INSTRUCTION_BYTES, isStore } from './instructions.ts';
import { withoutNots } from './inversions.ts';
import { type Scheduled, scheduleForRegisters, scheduleInOrder } from './schedule.ts';

export interface Optimizations {
  /** Keep labels in the registers from gate to gate. */
  cacheRegisters: boolean;
  /** Give a label's place to another after its last read. */
  reuseMemory: boolean;
}

export const OPTIMIZED: Optimizations = { cacheRegisters: true, reuseMemory: true };

export interface Program {
  instructions: Instruction[];
  /** The labels that the memory must hold. The inputs' come first. */
  slotCount: number;
  /** The instructions of the circuit's marked gates. */
  marked: Range;
  /** Where the circuit's NOTs went: before the two operands of each table, and before each output. */
  inversions: { tables: (readonly [boolean, boolean])[]; outputs: boolean[] };
}

/** Turns the addresses from wires into places in the memory. */
function allocate(
  code: Instruction[],
  inputCount: number,
  wireCount: number,
  reuse: boolean,
): Pick<Program, 'instructions' | 'slotCount'> {
  const lastUse = new Int32Array(wireCount).fill(-1);
  for (const [index, { address }] of code.entries()) if (address !== undefined) lastUse[address] = index;
  // An input is in its place from the start. Any other wire gets one when it is stored.
  const slots = Uint32Array.from(lastUse.keys());
  const free: number[] = [];
  let slotCount = inputCount;
  const instructions = code.map((instruction, index) => {
    const { mnemonic, address: wire } = instruction;
    if (wire === undefined) return { mnemonic };
    if (isStore(instruction)) slots[wire] = free.pop() ?? slotCount++;
    const address = slots[wire] as number;
    if (reuse && lastUse[wire] === index) free.push(address);
    return { mnemonic, address };
  });
  return { instructions, slotCount };
}

export function compile(circuit: Circuit, { cacheRegisters, reuseMemory }: Optimizations): Program {
  const inputCount = sumOf(circuit.inputWidths);
  const wireCount = inputCount + circuit.gates.length;
  const { operations, outputs } = withoutNots(circuit);
  const reads = new Uint32Array(wireCount);
  for (const { wire } of operations.flatMap(({ operands }) => operands).concat(outputs))
    (reads[wire] as number)++;

  function scheduled(from: number, to: number): Scheduled[] {
    const section = operations.filter(({ result }) => result >= from && result < to);
    return cacheRegisters ? scheduleForRegisters(section, reads) : scheduleInOrder(section);
  }
  const { from, to } = circuit.marked ?? { from: 0, to: wireCount };
  const before = scheduled(0, from);
  const within = scheduled(from, to);
  const after = scheduled(to, wireCount);
  const lengthOf = (gates: Scheduled[]): number =>
    sumOf(gates.map(({ instructions }) => instructions.length));
  const gates = [before, within, after].flat();
  const code = gates
    .flatMap(({ instructions }) => instructions)
    .concat(outputs.map(({ wire }) => ({ mnemonic: 'OUT', address: wire })));
  return {
    ...allocate(code, inputCount, wireCount, reuseMemory),
    marked: { from: lengthOf(before), to: lengthOf(before) + lengthOf(within) },
    inversions: {
      tables: gates.flatMap(({ table }) => (table ? [[table[0].inverted, table[1].inverted] as const] : [])),
      outputs: outputs.map(({ inverted }) => inverted),
    },
  };
}

/** The columns of the paper's table of circuits. */
export interface ProgramSize {
  tableBytes: number;
  instructions: number;
  programBytes: number;
  reads: number;
  writes: number;
  labels: number;
  memoryBytes: number;
}

export function sizeOf({ instructions, slotCount, inversions }: Program): ProgramSize {
  const writes = instructions.filter(isStore).length;
  return {
    tableBytes: inversions.tables.length * TABLE_BYTES,
    instructions: instructions.length,
    programBytes: instructions.length * INSTRUCTION_BYTES,
    reads: instructions.filter(({ address }) => address !== undefined).length - writes,
    writes,
    labels: slotCount,
    memoryBytes: slotCount * LABEL_BYTES,
  };
}
