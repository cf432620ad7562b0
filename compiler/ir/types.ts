// The IR's types, and how the Arm procedure call standard lays them out in memory.
import { itemAt } from '../../common/arrays.ts';

export type Type =
  /** A pointer is an integer of 32 bits. */
  | { kind: 'integer'; bits: number }
  /** It can be a member of a structure, but nothing can be done with it. */
  | { kind: 'float'; bits: number }
  | { kind: 'array'; count: number; element: Type }
  | { kind: 'structure'; members: Type[]; isPacked: boolean };

export const WORD: Type = { kind: 'integer', bits: 32 };
export const TRUTH: Type = { kind: 'integer', bits: 1 };
export const VOID: Type = { kind: 'structure', members: [], isPacked: false };

export const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

interface Layout {
  size: number;
  alignment: number;
  /** Of a structure's members. */
  offsets: number[];
}

const layouts = new WeakMap<Type, Layout>();

function layOut(type: Type): Layout {
  if (type.kind === 'array') {
    const { size, alignment } = layoutOf(type.element);
    return { size: size * type.count, alignment, offsets: [] };
  }
  if (type.kind !== 'structure') {
    const bytes = Math.ceil(type.bits / 8);
    const alignment = [1, 2, 4].find((each) => each >= bytes) ?? 8;
    return { size: roundUp(bytes, alignment), alignment, offsets: [] };
  }
  const offsets = [];
  let end = 0;
  let alignment = 1;
  for (const member of type.members.map(layoutOf)) {
    const wanted = type.isPacked ? 1 : member.alignment;
    const offset = roundUp(end, wanted);
    offsets.push(offset);
    end = offset + member.size;
    alignment = Math.max(alignment, wanted);
  }
  return { size: roundUp(end, alignment), alignment, offsets };
}

export function layoutOf(type: Type): Layout {
  const layout = layouts.get(type) ?? layOut(type);
  layouts.set(type, layout);
  return layout;
}

export const sizeOf = (type: Type): number => layoutOf(type).size;

/** A part of a value, and its distance in bytes from the start. */
export interface Part {
  type: Type;
  offset: number;
}

/** An element of an array, or a member of a structure. */
export function partOf(type: Type, index: number): Part {
  if (type.kind === 'array') return { type: type.element, offset: index * sizeOf(type.element) };
  if (type.kind !== 'structure') throw new Error('A number has no parts.');
  return { type: itemAt(type.members, index), offset: itemAt(layoutOf(type).offsets, index) };
}

export function partCount(type: Type): number {
  if (type.kind === 'array') return type.count;
  return type.kind === 'structure' ? type.members.length : 0;
}
