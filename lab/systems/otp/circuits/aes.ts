// AES-128 with its key schedule: 160 S-boxes in the rounds and 40 in the schedule. All else is linear.
import { Builder } from './builder.ts';
import type { Circuit, Wire } from './circuit.ts';
import { sbox } from './sbox.ts';
import type { Multiplier } from './tower.ts';

type Byte = Wire[];
type Word = Byte[];

const ROUND_CONSTANTS = [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36];
/** x⁸ = x⁴ + x³ + x + 1. */
const REDUCTION = 0x1b;

/** Counts round and round, as AES's rows and columns do. */
const at = <Item>(items: Item[], index: number): Item => items[index % items.length] as Item;

const split = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: items.length / size }, (_, index) => items.slice(index * size, (index + 1) * size));

/** Key, then block. Each is a big-endian number, so that its hexadecimal digits are the usual ones. */
export function aes128(multiplier: Multiplier): Circuit {
  const builder = new Builder([128, 128]);
  const box = sbox(multiplier);
  const substitute = (byte: Byte): Byte => builder.include(box, byte);
  const addBytes = (...bytes: Byte[]): Byte =>
    at(bytes, 0).map((_, bit) => builder.xor(...bytes.map((byte) => at(byte, bit))));
  const addWords = (a: Word, b: Word): Word => a.map((byte, row) => addBytes(byte, at(b, row)));

  function nextKey(key: Word[], constant: number): Word[] {
    const last = at(key, 3);
    let word = last.map((_, row) => substitute(at(last, row + 1)));
    word[0] = at(word, 0).map((wire, bit) => ((constant >> bit) & 1 ? builder.not(wire) : wire));
    return key.map((column) => {
      word = addWords(word, column);
      return word;
    });
  }

  const pairOf = (column: Word, row: number): Byte => addBytes(at(column, row), at(column, row + 1));

  /** 2a + 3b + c + d = 2(a + b) + b + (c + d), so the four sums of neighbours serve all four rows. */
  function mixAndAdd(column: Word, key: Word, made: Byte[] = []): Word {
    const pairs = column.map((_, row) => (row % 2 === 0 && made[row / 2]) || pairOf(column, row));
    return pairs.map((pair, row) =>
      pair.map((_, bit) =>
        builder.xor(
          ...(bit > 0 ? [at(pair, bit - 1)] : []),
          ...((REDUCTION >> bit) & 1 ? [at(pair, 7)] : []),
          ...[at(column, row + 1), at(pairs, row + 2), at(key, row)].map((byte) => at(byte, bit)),
        ),
      ),
    );
  }

  const wordsOf = (value: number): Word[] => split(split(builder.input(value), 8).reverse(), 4);
  let key = wordsOf(0);
  let state = wordsOf(1).map((column, index) => addWords(column, at(key, index)));
  for (const [round, constant] of ROUND_CONSTANTS.entries()) {
    key = nextKey(key, constant);
    const shifted = state.map((column, index) =>
      column.map((_, row) => substitute(at(at(state, index + row), row))),
    );
    // These few gates read every output bit of the first round's S-boxes once, and so make a short window for CPA.
    const made =
      round === 0 ? builder.mark(() => shifted.map((column) => [pairOf(column, 0), pairOf(column, 2)])) : [];
    state = shifted.map((column, index) =>
      round < 9 ? mixAndAdd(column, at(key, index), made[index]) : addWords(column, at(key, index)),
    );
  }
  return builder.finish([state.flat().reverse().flat()]);
}
