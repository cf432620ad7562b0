// Turns the IR's instructions, other than those of control flow, into steps.
import { itemAt } from '../../common/arrays.ts';
import type { Instruction, Operand, Term } from '../ir/syntax.ts';
import { partOf, sizeOf, type Type, VOID, WORD } from '../ir/types.ts';
import { type Condition, type Value } from '../steps/steps.ts';
import { lowerAssembly } from './assembly.ts';
import type { Builder } from './builder.ts';
import { lowerCall } from './calls.ts';
import { divide } from './division.ts';
import {
  choose,
  compare,
  fromNumber,
  fromWord,
  type Integer,
  knownValue,
  logic,
  product,
  resize,
  shift,
  sum,
  wordOf,
} from './integers.ts';
import { lowerIntrinsic, noVariableLengths } from './intrinsics.ts';
import { alignmentAt, load, type Pointer, store } from './memory.ts';
import { leavesOf, positionOf } from './values.ts';

const PREDICATES: Partial<Record<string, Condition>> = {
  eq: 'eq',
  ne: 'ne',
  ult: 'lo',
  ule: 'ls',
  ugt: 'hi',
  uge: 'hs',
  slt: 'lt',
  sle: 'le',
  sgt: 'gt',
  sge: 'ge',
};

const BINARY: Partial<Record<string, (builder: Builder, a: Integer, b: Integer) => Integer>> = {
  add: (builder, a, b) => sum(builder, 'add', a, b),
  sub: (builder, a, b) => sum(builder, 'sub', a, b),
  mul: product,
  and: (builder, a, b) => logic(builder, 'and', a, b),
  or: (builder, a, b) => logic(builder, 'orr', a, b),
  xor: (builder, a, b) => logic(builder, 'eor', a, b),
  shl: (builder, a, b) => shift(builder, 'lsl', a, b),
  lshr: (builder, a, b) => shift(builder, 'lsr', a, b),
  ashr: (builder, a, b) => shift(builder, 'asr', a, b),
  udiv: (builder, a, b) => divide(builder, a, b, false, 'quotient'),
  sdiv: (builder, a, b) => divide(builder, a, b, true, 'quotient'),
  urem: (builder, a, b) => divide(builder, a, b, false, 'remainder'),
  srem: (builder, a, b) => divide(builder, a, b, true, 'remainder'),
};

/** How `getelementptr` moves its pointer: by so many bytes, and by each variable index times a stride. */
export function displacementOf({ element = VOID, operands }: Instruction): {
  bytes: number;
  scaled: { index: Operand; stride: number }[];
} {
  const scaled = [];
  let bytes = 0;
  let type: Type = { kind: 'array', count: 1, element };
  for (const index of operands.slice(1)) {
    const { term } = index;
    const position = term.kind === 'integer' ? Number(BigInt.asIntN(32, term.value)) : 0;
    const part = partOf(type, type.kind === 'array' ? 0 : position);
    const stride = sizeOf(part.type);
    bytes = (bytes + (type.kind === 'array' ? Math.imul(position, stride) : part.offset)) | 0;
    if (term.kind !== 'integer' && term.kind !== 'zeros') scaled.push({ index, stride });
    type = part.type;
  }
  return { bytes, scaled };
}

export function bytesAllocated({ element = VOID, operands: [count] }: Instruction): number {
  if (!count) return sizeOf(element);
  if (count.term.kind !== 'integer') throw noVariableLengths();
  return sizeOf(element) * Number(BigInt.asUintN(32, count.term.value));
}

export class Instructions {
  /** The IR's values so far, by name. */
  readonly values = new Map<string, Integer[]>();

  constructor(private readonly builder: Builder) {}

  valueOf({ type, term }: Operand): Integer[] {
    switch (term.kind) {
      case 'local': {
        const value = this.values.get(term.name);
        if (!value) throw new Error(`%${term.name} is read before it is set.`);
        return value;
      }
      case 'global':
        return [fromWord({ kind: 'symbol', name: term.name })];
      case 'integer':
        return leavesOf(type).map(({ bits }) => fromNumber(bits, term.value));
      case 'zeros':
        return leavesOf(type).map(({ bits }) => fromNumber(bits, 0));
      case 'bytes':
        return Array.from(term.bytes, (byte) => fromNumber(8, byte));
      case 'aggregate':
        return term.items.flatMap((item) => this.valueOf(item));
      case 'expression':
        return this.lower(term.instruction);
    }
  }

  integerOf(operand: Operand): Integer {
    return itemAt(this.valueOf(operand), 0);
  }

  private address(instruction: Instruction): Value {
    const { builder } = this;
    const { bytes, scaled } = displacementOf(instruction);
    const base = wordOf(this.integerOf(itemAt(instruction.operands, 0)));
    const terms = scaled.map(({ index, stride }) =>
      builder.op('mul', wordOf(resize(builder, this.integerOf(index), 32, true)), stride),
    );
    const plusTerms = (start: Value): Value =>
      terms.reduce((total, term) => builder.op('add', total, term), start);
    // A constant costs nothing as a part of a slot's address, or as the last part of any other.
    return base.kind === 'slot'
      ? plusTerms(builder.op('add', base, bytes))
      : builder.op('add', plusTerms(base), bytes);
  }

  private pointer({ attributes }: Instruction, base: Integer, offset: number): Pointer {
    return {
      address: this.builder.op('add', wordOf(base), offset),
      alignment: alignmentAt(attributes.alignment ?? 1, offset),
      isVolatile: attributes.words.includes('volatile'),
    };
  }

  private call(instruction: Instruction, callee: NonNullable<Instruction['callee']>): Integer[] {
    const { builder } = this;
    const args = instruction.operands.map((operand) => this.valueOf(operand));
    if (callee.kind === 'assembly') return lowerAssembly(builder, callee, instruction.type, args.flat());
    if (callee.kind === 'global' && callee.name.startsWith('llvm.'))
      return lowerIntrinsic(builder, callee.name, instruction, args.flat());
    return lowerCall(builder, this.wordOfTerm(callee), instruction, args);
  }

  private wordOfTerm(term: Term): Value {
    return wordOf(this.integerOf({ type: WORD, term }));
  }

  /** The optimiser writes `a && b` and `a || b` of two truth values as a select. */
  private select(truth: Integer, a: Integer, b: Integer): Integer {
    if (a.bits === 1 && knownValue(b) === 0n) return logic(this.builder, 'and', truth, a);
    if (a.bits === 1 && knownValue(a) === 1n) return logic(this.builder, 'orr', truth, b);
    return choose(this.builder, wordOf(truth), a, b);
  }

  lower(instruction: Instruction): Integer[] {
    const { builder } = this;
    const { opcode, type, operands, attributes, callee, indices = [] } = instruction;
    const value = (index: number): Integer[] => this.valueOf(itemAt(operands, index));
    const integer = (index: number): Integer => itemAt(value(index), 0);
    const binary = BINARY[opcode];
    if (binary) return [binary(builder, integer(0), integer(1))];
    if (callee) return this.call(instruction, callee);

    switch (opcode) {
      case 'icmp': {
        const conditions = attributes.words.flatMap((word) => PREDICATES[word] ?? []);
        return [fromWord(compare(builder, itemAt(conditions, 0), integer(0), integer(1)), 1)];
      }
      case 'select': {
        const others = value(2);
        return value(1).map((x, index) => this.select(integer(0), x, itemAt(others, index)));
      }
      case 'freeze':
        return value(0);
      case 'getelementptr':
        return [fromWord(this.address(instruction))];
      case 'load':
        return leavesOf(type).map(({ bits, offset }) =>
          load(builder, this.pointer(instruction, integer(0), offset), bits),
        );
      case 'store': {
        const stored = value(0);
        for (const [index, { offset }] of leavesOf(itemAt(operands, 0).type).entries())
          store(builder, this.pointer(instruction, integer(1), offset), itemAt(stored, index));
        return [];
      }
      case 'extractvalue': {
        const position = positionOf(itemAt(operands, 0).type, indices);
        return value(0).slice(position, position + leavesOf(type).length);
      }
      case 'insertvalue':
        return value(0).toSpliced(positionOf(type, indices), value(1).length, ...value(1));
      // The entry block's have been given their places already. One elsewhere needs new room each time that it runs.
      case 'alloca':
        throw noVariableLengths();
    }
    // The parser leaves only the casts.
    return leavesOf(type).map(({ bits }) => resize(builder, integer(0), bits, opcode === 'sext'));
  }
}
