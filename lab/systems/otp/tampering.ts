// What a hostile device can do to a token before it is evaluated.
import { itemAt } from '../../../common/arrays.ts';
import { itemOf, LABEL_BYTES, TABLE_BYTES } from '../../../wasm/crypto/otp/otp.ts';
import type { Token } from './token.ts';

/** `row` is 1, 2 or 3, as the operands' colours spell it. `bit` is the one of a label's 128 that flips. */
export type Tampering =
  | { kind: 'row'; table: number; row: number; bit: number }
  | { kind: 'label'; wire: number; bit: number }
  | { kind: 'hashes'; output: number };

function flipped(bytes: Uint8Array, start: number, bit: number): Uint8Array {
  const at = start + (bit >> 3);
  return bytes.with(at, itemAt(bytes, at) ^ (1 << (bit & 7)));
}

export function tampered(token: Token, change: Tampering): Token {
  switch (change.kind) {
    case 'row': {
      const start = change.table * TABLE_BYTES + (change.row - 1) * LABEL_BYTES;
      const tables = flipped(token.tables(Infinity), start, change.bit);
      return { ...token, tables: () => tables };
    }
    case 'label':
      return { ...token, senderLabels: flipped(token.senderLabels, change.wire * LABEL_BYTES, change.bit) };
    case 'hashes': {
      const first = 2 * change.output;
      const hashes = token.outputHashes().slice();
      for (const bit of [0, 1])
        hashes.set(itemOf(token.outputHashes(), first + 1 - bit), (first + bit) * LABEL_BYTES);
      return { ...token, outputHashes: () => hashes };
    }
  }
}
