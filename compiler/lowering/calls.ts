// The Arm procedure call standard: the first four words of the arguments in r0 to r3, and the rest on the stack.
import { itemAt, upTo } from '../../common/arrays.ts';
import type { Attributes, Instruction, Operand } from '../ir/syntax.ts';
import { layoutOf, roundUp, sizeOf, type Type } from '../ir/types.ts';
import { unsupported } from '../ir/unsupported.ts';
import { type Area, isRegister, lowBits, newRegister, type Value, ZERO } from '../steps/steps.ts';
import type { Builder } from './builder.ts';
import { fromWord, type Integer, signedWords, truncated, wordCount, wordOf } from './integers.ts';
import { load, type Pointer, store } from './memory.ts';
import { leavesOf, wordCountOf } from './values.ts';

const REGISTER_COUNT = 4;

/** For each argument, the places of its words. Places 0 to 3 are registers, and the stack goes on from 4. */
function placesOf(args: Operand[]): number[][] {
  let next = 0;
  return args.map(({ type, attributes }) => {
    const structure = attributes?.byValue;
    const count = structure ? Math.ceil(sizeOf(structure) / 4) : wordCountOf(type);
    const alignment = structure ? (attributes.alignment ?? 4) : layoutOf(type).alignment;
    const first = alignment >= 8 ? roundUp(next, 2) : next;
    next = first + count;
    return upTo(count).map((index) => first + index);
  });
}

function onStack(area: Area, place: number): Pointer {
  return { address: { kind: 'slot', area, offset: 4 * (place - REGISTER_COUNT) }, alignment: 4 };
}

function wordIn(builder: Builder, structure: Value, index: number): Pointer {
  return { address: builder.op('add', structure, 4 * index), alignment: 4 };
}

function wordsToPass(builder: Builder, value: Integer[], attributes?: Attributes): Value[] {
  return value.flatMap((x) => (attributes?.words.includes('signext') ? signedWords(builder, x) : x.words));
}

function valueReceived(builder: Builder, type: Type, words: Value[], attributes?: Attributes): Integer[] {
  const left = [...words];
  return leavesOf(type).map(({ bits }) => {
    const own = left.splice(0, wordCount(bits));
    const [first] = own;
    if (bits < 32 && isRegister(first) && attributes?.words.includes('zeroext'))
      builder.routine.promised.set(first, lowBits(bits));
    return truncated(builder, bits, own);
  });
}

function resultWordCount(type: Type): number {
  const count = wordCountOf(type);
  if (count > REGISTER_COUNT) throw unsupported('returning a value of more than 16 bytes in registers');
  return count;
}

/** The first steps of a routine. They give the value of each parameter. */
export function receiveArguments(builder: Builder, parameters: Operand[]): Integer[][] {
  const registers = upTo(REGISTER_COUNT).map(newRegister);
  builder.emit({ op: 'entry', outs: registers, ins: [] });
  const wordAt = (place: number): Value =>
    registers[place] ?? wordOf(load(builder, onStack('incoming', place), 32));
  return placesOf(parameters).map((places, index) => {
    const { type, attributes } = itemAt(parameters, index);
    if (!attributes?.byValue) return valueReceived(builder, type, places.map(wordAt), attributes);
    const alignment = Math.max(attributes.alignment ?? 4, layoutOf(attributes.byValue).alignment);
    const structure = builder.local(4 * places.length, alignment);
    for (const [word, place] of places.entries())
      store(builder, wordIn(builder, structure, word), fromWord(wordAt(place)));
    return [fromWord(structure)];
  });
}

export function lowerCall(builder: Builder, callee: Value, call: Instruction, args: Integer[][]): Integer[] {
  const { frame } = builder.routine;
  const inRegisters: Value[] = [];
  for (const [index, places] of placesOf(call.operands).entries()) {
    const { attributes } = itemAt(call.operands, index);
    const words = wordsToPass(builder, itemAt(args, index), attributes);
    for (const [position, place] of places.entries()) {
      const word = attributes?.byValue
        ? wordOf(load(builder, wordIn(builder, itemAt(words, 0), position), 32))
        : itemAt(words, position);
      if (place < REGISTER_COUNT) inRegisters[place] = word;
      else store(builder, onStack('outgoing', place), fromWord(word));
      frame.outgoing = Math.max(frame.outgoing, 4 * (place + 1 - REGISTER_COUNT));
    }
  }
  // A 64-bit argument may have left a register out.
  const filled = upTo(inRegisters.length).map((place) => inRegisters[place] ?? ZERO);
  const results = builder.call(callee, filled, resultWordCount(call.type));
  return valueReceived(builder, call.type, results, call.attributes);
}

export function lowerReturn(builder: Builder, type: Type, value: Integer[], attributes: Attributes): void {
  resultWordCount(type);
  builder.emit({ op: 'return', outs: [], ins: wordsToPass(builder, value, attributes) });
}
