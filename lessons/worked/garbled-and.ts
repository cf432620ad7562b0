// One garbled AND gate, with labels of 16 bits where real ones have 128.
import { sha256 } from '@noble/hashes/sha2.js';
import { itemAt } from '../../common/arrays.ts';
import { littleEndian } from '../../common/numbers.ts';

/** The two labels of any wire differ by this. It is odd, so they differ in colour. */
export const OFFSET = 0x6b35;

/** The labels for 0. */
const ZEROS = { x: 0xc41f, y: 0x07b8 };

export const colourOf = (label: number): number => label & 1;

export function hashOf(first: number, second: number): number {
  return littleEndian(sha256(Uint8Array.of(first >> 8, first, second >> 8, second)).subarray(0, 2));
}

export const labelOf = (wire: keyof typeof ZEROS, bit: number): number => ZEROS[wire] ^ (bit * OFFSET);

/** For each row, in the order of its labels' colours, the bits that it is for and the hash that hides it. */
export const ROWS = [0, 1, 2, 3].map((row) => {
  const x = (row >> 1) ^ colourOf(ZEROS.x);
  const y = (row & 1) ^ colourOf(ZEROS.y);
  return { x, y, result: x & y, hash: hashOf(labelOf('x', x), labelOf('y', y)) };
});

/** Chosen so that row 00 of the table is all zeros, and need not be sent. */
const RESULT_ZERO = itemAt(ROWS, 0).hash ^ (itemAt(ROWS, 0).result * OFFSET);

export const resultLabelOf = (bit: number): number => RESULT_ZERO ^ (bit * OFFSET);

export const TABLE = ROWS.map(({ result, hash }) => hash ^ resultLabelOf(result));

export const rowOf = (first: number, second: number): number => 2 * colourOf(first) + colourOf(second);
