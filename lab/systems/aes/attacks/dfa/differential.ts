// The algebra of a fault in AES's last rounds, after Piret and Quisquater. Byte 4c + r is row r of column c.
import { itemAt } from '../../../../../common/arrays.ts';
import { xor } from '../../../../../wasm/bytes.ts';
import { BLOCK } from '../../../../../wasm/crypto/aes/aes.ts';
import { BYTE_VALUES } from '../../../../techniques/guessing/predictions.ts';
import type { Difference, KeyColumn } from '../../steps.ts';

export const LAST_ROUND = 10;

const FOUR = [0, 1, 2, 3];

/** The first rows of MixColumns and of its inverse. Each later row is the one above, turned to the right. */
const MIX = [2, 3, 1, 1];
const UNMIX = [14, 11, 13, 9];

const entry = (matrix: number[], row: number, column: number): number => matrix[(column - row) & 3] as number;

/** The product in AES's field, GF(2⁸) modulo x⁸ + x⁴ + x³ + x + 1. */
function times(factor: number, value: number): number {
  if (factor === 0) return 0;
  return (factor & 1 ? value : 0) ^ times(factor >> 1, (value << 1) ^ (value & 0x80 ? 0x11b : 0));
}

/** Where ShiftRows moves a byte. */
const shifted = (place: number): number => (place - 4 * (place & 3)) & 15;

export const countChanged = (difference: Uint8Array): number => difference.filter(Boolean).length;

function unmix(state: Uint8Array): Uint8Array {
  return state.map((_, place) =>
    FOUR.reduce(
      (sum, row) => sum ^ times(entry(UNMIX, place & 3, row), state[(place & 12) + row] as number),
      0,
    ),
  );
}

/** With the key, two outputs can be decrypted side by side. This is how they differ, from round `first` on. */
export function spreadOf(
  inverse: number[],
  roundKeys: Uint8Array[],
  outputs: [Uint8Array, Uint8Array],
  first: number,
): Difference[] {
  let states = outputs;
  const spread: Difference[] = [{ round: LAST_ROUND, after: 'output', bytes: xor(...states) }];
  const undo = (step: (state: Uint8Array) => Uint8Array): void => {
    states = [step(states[0]), step(states[1])];
  };
  undo((state) => xor(state, roundKeys[LAST_ROUND] as Uint8Array));
  for (let round = LAST_ROUND - 1; round >= first; round--) {
    undo((state) => state.map((_, place) => itemAt(inverse, itemAt(state, shifted(place)))));
    spread.unshift({ round, after: 'MixColumns', bytes: xor(...states) });
    undo((state) => unmix(xor(state, roundKeys[round] as Uint8Array)));
    spread.unshift({ round, after: 'ShiftRows', bytes: xor(...states) });
  }
  return spread;
}

/**
 * Narrows down four bytes of the last round key. If one byte of their column was wrong before the last
 * MixColumns, then the right four undo the last S-boxes to differences such as 2e, e, e and 3e.
 *
 * Each faulty output votes for the values that explain it. Striking out the others would be simpler, but
 * then one glitch that went astray would strike out the key.
 */
class ColumnSieve {
  readonly places: number[];
  /** The values with the most votes, each with its first byte lowest. */
  leaders: number[] = [];
  private mostVotes = 0;
  private readonly votes = new Map<number, number>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly inverse: number[],
    private readonly correct: Uint8Array,
    column: number,
  ) {
    this.places = FOUR.map((row) => shifted(4 * column + row));
  }

  private candidatesFor(faulty: Uint8Array): number[] {
    const guessesByDifference = this.places.map((place) => {
      const guesses = BYTE_VALUES.map((): number[] => []);
      const undo = (output: Uint8Array, guess: number): number =>
        itemAt(this.inverse, itemAt(output, place) ^ guess);
      for (const guess of BYTE_VALUES) guesses[undo(this.correct, guess) ^ undo(faulty, guess)]?.push(guess);
      return guesses;
    });
    return FOUR.flatMap((struckRow) =>
      BYTE_VALUES.slice(1).flatMap((error) =>
        guessesByDifference.reduce(
          (words, guesses, row) =>
            itemAt(guesses, times(entry(MIX, row, struckRow), error)).flatMap((guess) =>
              words.map((word) => word | (guess << (8 * row))),
            ),
          [0],
        ),
      ),
    );
  }

  /** Whether the output was of use: new, and wrong in all four bytes. */
  add(faulty: Uint8Array): boolean {
    const bytes = this.places.map((place) => faulty[place]).join();
    if (this.seen.has(bytes) || this.places.some((place) => faulty[place] === this.correct[place]))
      return false;
    this.seen.add(bytes);
    for (const word of this.candidatesFor(faulty)) {
      const votes = (this.votes.get(word) ?? 0) + 1;
      this.votes.set(word, votes);
      if (votes > this.mostVotes) {
        this.mostVotes = votes;
        this.leaders = [];
      }
      if (votes === this.mostVotes) this.leaders.push(word);
    }
    return true;
  }

  get state(): KeyColumn {
    const { leaders } = this;
    return {
      places: this.places,
      faults: this.seen.size,
      explained: this.mostVotes,
      candidates: leaders.length || 2 ** 32,
      bytes: leaders.length === 1 ? FOUR.map((row) => byteOf(itemAt(leaders, 0), row)) : null,
    };
  }
}

const byteOf = (word: number, row: number): number => (word >> (8 * row)) & 0xff;

export const sievesFor = (inverse: number[], correct: Uint8Array): ColumnSieve[] =>
  FOUR.map((column) => new ColumnSieve(inverse, correct, column));

/** Every last round key that the leaders make up. */
export function roundKeysOf(sieves: ColumnSieve[]): Uint8Array[] {
  return sieves.reduce<Uint8Array[]>(
    (keys, { places, leaders }) =>
      keys.flatMap((key) =>
        leaders.map((word) => places.reduce((each, place, row) => each.with(place, byteOf(word, row)), key)),
      ),
    [new Uint8Array(BLOCK)],
  );
}
