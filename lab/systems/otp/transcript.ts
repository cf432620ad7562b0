// One garbling of a small circuit and its evaluation, with what each party knows of every wire.
import { equalBytes, numberToBytesBE } from '@noble/curves/utils.js';
import { itemAt } from '../../../common/arrays.ts';
import { xor } from '../../../wasm/bytes.ts';
import {
  colourOf,
  itemOf,
  type Label,
  LABEL_BYTES,
  type Otp,
  TABLE_BYTES,
} from '../../../wasm/crypto/otp/otp.ts';
import type { Instruction, Register } from './circuits/instructions.ts';
import { walk } from './circuits/walk.ts';
import { bitOf } from './design.ts';
import type { Garbling } from './garbling.ts';
import type { Released } from './memories.ts';
import { bytesFor } from './parameters.ts';
import { tampered, type Tampering } from './tampering.ts';
import { readOutput } from './token.ts';

export interface TableRow {
  /** What the operands of these colours mean, after any NOT. Only the sender knows. */
  values: [number, number];
  /** The row as the sender made it, and as the receiver has it. */
  made: Label;
  given: Label;
  isTampered: boolean;
}

export interface TranscriptWire {
  /** The wire's place in the transcript's list. */
  index: number;
  name: string;
  source: 'sender' | 'receiver' | 'xor' | 'and';
  operands: { wire: TranscriptWire; inverted: boolean }[];
  /** The wire's labels for 0 and for 1. */
  labels: [Label, Label];
  held: Label;
  /** What the held label means; null if it is neither. */
  value: number | null;
  /** The rows are in the order of their colours, and the receiver uses one. */
  table?: { number: number; rows: TableRow[]; used: number };
}

export interface TranscriptOutput {
  wire: TranscriptWire;
  inverted: boolean;
  /** Null if the label matched neither hash. */
  read: number | null;
}

/** The machine after one instruction. */
export interface Executed {
  instruction: Instruction;
  registers: Partial<Record<Register, TranscriptWire>>;
  memory: TranscriptWire[];
  made?: TranscriptWire;
  output?: TranscriptOutput;
}

export interface Transcript {
  offset: Label;
  /** The inputs, and then the gates in the order that the program computes them. */
  wires: TranscriptWire[];
  outputs: TranscriptOutput[];
  run: Executed[];
  tampering?: Tampering;
  /** What the receiver reports, unless an output failed; and whether the sender believes it. */
  result: { value: number; accepted: boolean } | null;
}

export function transcribe(
  otp: Otp,
  garbling: Garbling,
  input: Uint8Array,
  tampering?: Tampering,
): Transcript {
  const { offset, design } = garbling;
  const { program, senderBits, receiverBits } = design;
  const token = tampering ? tampered(garbling.issue(), tampering) : garbling.issue();
  const wires: TranscriptWire[] = [];
  function add(
    name: string,
    zero: Label,
    rest: Pick<TranscriptWire, 'source' | 'operands' | 'held' | 'table'>,
  ): TranscriptWire {
    const labels: TranscriptWire['labels'] = [zero, xor(zero, offset)];
    const value = labels.findIndex((label) => equalBytes(label, rest.held));
    const wire = { index: wires.length, name, labels, value: value < 0 ? null : value, ...rest };
    wires.push(wire);
    return wire;
  }
  const nextName = (): string => `w${wires.length - senderBits - receiverBits}`;

  for (let bit = 0; bit < senderBits; bit++)
    add(`x${bit}`, garbling.inputLabel(bit, 0), {
      source: 'sender',
      operands: [],
      held: itemOf(token.senderLabels, bit),
    });
  const shares = Array.from({ length: receiverBits }, (_, bit) => {
    const { label, share } = token.memories.query(bit, bitOf(input, bit)) as Released;
    add(`y${bit}`, garbling.inputLabel(senderBits + bit, 0), {
      source: 'receiver',
      operands: [],
      held: label,
    });
    return share;
  });

  function and(a: TranscriptWire, b: TranscriptWire, number: number): TranscriptWire {
    const [notA, notB] = itemAt(program.inversions.tables, number);
    const zeroA = a.labels[notA ? 1 : 0];
    const zeroB = b.labels[notB ? 1 : 0];
    const made = otp.garbleTable(zeroA, zeroB, offset, number);
    const given = itemOf(token.tables(Infinity), number, TABLE_BYTES);
    const rows = [0, 1, 2, 3].map((row): TableRow => {
      const rowOf = (table: Uint8Array): Label =>
        row === 0 ? new Uint8Array(LABEL_BYTES) : itemOf(table, row - 1);
      return {
        values: [colourOf(zeroA) ^ (row >> 1), colourOf(zeroB) ^ (row & 1)],
        made: rowOf(made.table),
        given: rowOf(given),
        isTampered: !equalBytes(rowOf(made.table), rowOf(given)),
      };
    });
    return add(nextName(), made.zero, {
      source: 'and',
      operands: [
        { wire: a, inverted: notA },
        { wire: b, inverted: notB },
      ],
      held: otp.evaluateTable(given, a.held, b.held, number),
      table: { number, rows, used: 2 * colourOf(a.held) + colourOf(b.held) },
    });
  }
  const sum = (a: TranscriptWire, b: TranscriptWire): TranscriptWire =>
    add(nextName(), xor(a.labels[0], b.labels[0]), {
      source: 'xor',
      operands: [a, b].map((wire) => ({ wire, inverted: false })),
      held: xor(a.held, b.held),
    });

  const outputs: TranscriptOutput[] = [];
  const run = Array.from(
    walk(program.instructions, wires, { xor: sum, and }),
    ({ output: wire, registers, memory, ...step }): Executed => {
      const number = outputs.length;
      if (wire)
        outputs.push({
          wire,
          inverted: program.inversions.outputs[number] === true,
          read: readOutput(
            otp,
            { design: token.design, outputHashes: token.outputHashes() },
            number,
            wire.held,
            shares,
          ),
        });
      return { ...step, registers: { ...registers }, memory: memory.slice(), output: outputs[number] };
    },
  );

  const value = outputs.reduce((total, { read }, bit) => total + ((read ?? 0) << bit), 0);
  const reported = numberToBytesBE(value, bytesFor(outputs.length));
  const accepted = garbling.accepts(
    reported,
    outputs.map(({ wire }) => wire.held),
  );
  return {
    offset,
    wires,
    outputs,
    run,
    tampering,
    result: outputs.some(({ read }) => read === null) ? null : { value, accepted },
  };
}
