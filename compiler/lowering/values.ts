// A value of any type is a list of integers: itself, or the members of an array or a structure in order.
import { sumOf, upTo } from '../../common/arrays.ts';
import { noFloats } from '../ir/line.ts';
import { partCount, partOf, type Type } from '../ir/types.ts';
import { newRegister } from '../steps/steps.ts';
import { type Integer, wordCount } from './integers.ts';

/** The width of each integer in a type, and its distance in bytes from the start. */
export function leavesOf(type: Type, offset = 0): { bits: number; offset: number }[] {
  if (type.kind === 'float') throw noFloats();
  if (type.kind === 'integer') return [{ bits: type.bits, offset }];
  return upTo(partCount(type)).flatMap((index) => {
    const part = partOf(type, index);
    return leavesOf(part.type, offset + part.offset);
  });
}

export const wordCountOf = (type: Type): number => sumOf(leavesOf(type).map(({ bits }) => wordCount(bits)));

export function inNewRegisters(type: Type): Integer[] {
  return leavesOf(type).map(({ bits }) => ({ bits, words: upTo(wordCount(bits)).map(newRegister) }));
}

/** Where in the list a member begins. */
export function positionOf(type: Type, [index, ...further]: number[]): number {
  if (index === undefined) return 0;
  const before = upTo(index).map((other) => leavesOf(partOf(type, other).type).length);
  return sumOf(before) + positionOf(partOf(type, index).type, further);
}
