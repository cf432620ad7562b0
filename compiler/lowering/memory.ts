// Loads, stores and copies. Each byte is touched once, and in the order of the source.
import { itemAt, upTo } from '../../common/arrays.ts';
import { type Access, newRegister, numberIn, type Value, ZERO } from '../steps/steps.ts';
import type { Builder } from './builder.ts';
import { type Integer, truncated, wordCount, wordOf } from './integers.ts';

export interface Pointer {
  address: Value;
  alignment: number;
  isVolatile?: boolean;
}

interface Piece {
  offset: number;
  size: Access['size'];
}

/** A longer copy calls the run-time library. */
const MOST_INLINE_PIECES = 8;

/** The alignment of what lies so far into something aligned. */
export const alignmentAt = (alignment: number, offset: number): number =>
  Math.min(alignment, offset & -offset || alignment);

/** The accesses for so many bytes. The M0 faults on one that is not aligned. */
function piecesOf(builder: Builder, byteCount: number, alignment: number): Piece[] {
  const pieces: Piece[] = [];
  for (let offset = 0; offset < byteCount;) {
    const room = Math.min(byteCount - offset, builder.hasThumb2 ? 4 : alignment);
    const size = ([4, 2] as const).find((each) => each <= room) ?? 1;
    pieces.push({ offset, size });
    offset += size;
  }
  return pieces;
}

function loadPiece(builder: Builder, { address, isVolatile }: Pointer, { offset, size }: Piece): Value {
  const out = newRegister();
  builder.emit({
    op: 'load',
    outs: [out],
    ins: [builder.op('add', address, offset), ZERO],
    access: { size, isVolatile },
  });
  return out;
}

function storePiece(
  builder: Builder,
  { address, isVolatile }: Pointer,
  { offset, size }: Piece,
  word: Value,
): void {
  builder.emit({
    op: 'store',
    outs: [],
    ins: [builder.op('add', address, offset), ZERO, word],
    access: { size, isVolatile },
  });
}

export function load(builder: Builder, from: Pointer, bits: number): Integer {
  const words = upTo(wordCount(bits)).map(() => ZERO);
  for (const piece of piecesOf(builder, Math.ceil(bits / 8), from.alignment)) {
    const index = Math.floor(piece.offset / 4);
    const placed = builder.op('lsl', loadPiece(builder, from, piece), 8 * (piece.offset % 4));
    words[index] = builder.op('orr', itemAt(words, index), placed);
  }
  return truncated(builder, bits, words);
}

export function store(builder: Builder, to: Pointer, x: Integer): void {
  for (const piece of piecesOf(builder, Math.ceil(x.bits / 8), to.alignment)) {
    const word = wordOf(x, Math.floor(piece.offset / 4));
    storePiece(builder, to, piece, builder.op('lsr', word, 8 * (piece.offset % 4)));
  }
}

function inlinePieces(builder: Builder, length: Value, alignment: number): Piece[] | undefined {
  const byteCount = numberIn(length);
  if (byteCount === undefined || byteCount > 4 * MOST_INLINE_PIECES) return undefined;
  const pieces = piecesOf(builder, byteCount, alignment);
  return pieces.length <= MOST_INLINE_PIECES ? pieces : undefined;
}

export function copy(builder: Builder, to: Pointer, from: Pointer, length: Value): void {
  const pieces = inlinePieces(builder, length, Math.min(to.alignment, from.alignment));
  if (pieces) for (const piece of pieces) storePiece(builder, to, piece, loadPiece(builder, from, piece));
  else builder.call('__aeabi_memcpy', [to.address, from.address, length], 0);
}

export function fill(builder: Builder, to: Pointer, byte: Value, length: Value): void {
  const pieces = inlinePieces(builder, length, to.alignment);
  const word = builder.op('mul', byte, 0x0101_0101);
  if (pieces) for (const piece of pieces) storePiece(builder, to, piece, word);
  else builder.call('__aeabi_memset', [to.address, length, byte], 0);
}
