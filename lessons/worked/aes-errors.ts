// Where an error in one byte of AES's state goes. A byte's place is 4 × column + row.
import { itemAt, upTo } from '../../common/arrays.ts';

/** Where ShiftRows takes a byte: row r moves left by r columns. */
export const shifted = (place: number): number => (place + 12 * (place % 4)) % 16;

/** The places that MixColumns makes depend on this one. */
export const mixed = (place: number): number[] => upTo(4).map((row) => place - (place % 4) + row);

/** What MixColumns multiplies this byte's error by, for each row of its column. */
export const factorsOf = (place: number): number[] =>
  upTo(4).map((row) => itemAt([2, 1, 1, 3], (row + 4 - (place % 4)) % 4));
