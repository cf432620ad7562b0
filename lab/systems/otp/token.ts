// What the receiver of a one-time program holds, and how he reads an output with it.
import { equalBytes } from '@noble/curves/utils.js';
import { itemAt } from '../../../common/arrays.ts';
import { xor } from '../../../wasm/bytes.ts';
import { itemOf, type Label, LABEL_BYTES, type Otp } from '../../../wasm/crypto/otp/otp.ts';
import type { Design } from './design.ts';
import type { OneTimeMemories } from './memories.ts';

export interface Token {
  design: Design;
  /** One for each of the sender's bits, end to end. */
  senderLabels: Uint8Array;
  /** The garbled tables from the first on: at least `count` of them, or all if there are fewer. */
  tables: (count: number) => Uint8Array;
  /** Two for each output: that of its label for 0, then for 1. */
  outputHashes: () => Uint8Array;
  memories: OneTimeMemories;
}

/** All of a token that is in the clear. */
export type TokenContents = Pick<Token, 'design' | 'senderLabels'> &
  Record<'tables' | 'outputHashes', Uint8Array>;

export const addShares = ({ shareBytes }: Design, shares: Uint8Array[]): Uint8Array =>
  shares.reduce(xor, new Uint8Array(Math.max(LABEL_BYTES, shareBytes)));

/** What the sum of all shares does for output `number`: it is the key of its hash, or it masks its value. */
export function holdOffAt(
  { holdOff }: Design,
  sum: Uint8Array,
  number: number,
): { key: Label; mask: number } {
  return holdOff === 'per-output'
    ? { key: new Uint8Array(LABEL_BYTES), mask: (itemAt(sum, number >> 3) >> (number & 7)) & 1 }
    : { key: sum, mask: 0 };
}

/** Reads an output bit as evaluator.c does, but with whichever shares are at hand. Null if neither hash matches. */
export function readOutput(
  otp: Otp,
  { design, outputHashes }: Pick<TokenContents, 'design' | 'outputHashes'>,
  number: number,
  label: Label,
  shares: Uint8Array[],
): number | null {
  const { key, mask } = holdOffAt(design, addShares(design, shares), number);
  const digest = otp.hashOutput(label, key, number);
  const match = [0, 1].find((bit) => equalBytes(digest, itemOf(outputHashes, 2 * number + bit)));
  return match === undefined ? null : match ^ mask;
}
