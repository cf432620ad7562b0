// The sender's side of a one-time program. No attack may import this.
import { chacha20 } from '@noble/ciphers/chacha.js';
import { equalBytes } from '@noble/curves/utils.js';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { xor } from '../../../wasm/bytes.ts';
import { itemOf, type Label, LABEL_BYTES, type Otp, TABLE_BYTES } from '../../../wasm/crypto/otp/otp.ts';
import { bitOf, type Design } from './design.ts';
import { type Contents, type Flaw, OneTimeMemories } from './memories.ts';
import { addShares, holdOffAt, type Token } from './token.ts';

interface Garbled {
  tables: Uint8Array;
  /** The outputs' labels for 0. */
  outputs: Uint8Array;
}

export class Garbling {
  /** What tells the two labels of every wire apart. */
  readonly offset: Label;
  /** The inputs' labels for 0. */
  private readonly zeros: Uint8Array;
  private readonly shares: Uint8Array[];
  /** The memory that a `stuck` flaw is in. */
  private readonly weakest: number;
  private early?: Garbled;
  private whole?: Garbled;
  private hashes?: Uint8Array;

  /** `value` is the sender's own input. */
  constructor(
    private readonly otp: Otp,
    readonly design: Design,
    private readonly value: Uint8Array,
    seed: Uint8Array,
  ) {
    const { senderBits, receiverBits, shareBytes } = design;
    const draw = (purpose: number, size: number): Uint8Array =>
      chacha20(seed, new Uint8Array(12).fill(purpose), new Uint8Array(size));
    this.offset = draw(0, LABEL_BYTES).map((byte, at) => (at === 0 ? byte | 1 : byte));
    this.zeros = draw(1, (senderBits + receiverBits) * LABEL_BYTES);
    const shares = draw(2, receiverBits * shareBytes);
    this.shares = upTo(receiverBits).map((index) => itemOf(shares, index, shareBytes));
    this.weakest = itemAt(draw(3, 1), 0) % receiverBits;
  }

  inputLabel(wire: number, bit: number): Label {
    return this.labelFor(itemOf(this.zeros, wire), bit);
  }

  issue(flaw?: Flaw): Token {
    const { design } = this;
    const senderLabels = new Uint8Array(design.senderBits * LABEL_BYTES);
    for (let wire = 0; wire < design.senderBits; wire++)
      senderLabels.set(this.inputLabel(wire, bitOf(this.value, wire)), wire * LABEL_BYTES);
    const contents = this.shares.map((share, index): Contents => {
      const wire = design.senderBits + index;
      const isFlawed = flaw === 'late' || index === this.weakest;
      return {
        labels: [this.inputLabel(wire, 0), this.inputLabel(wire, 1)],
        share,
        flaw: isFlawed ? flaw : undefined,
      };
    });
    return {
      design,
      senderLabels,
      memories: new OneTimeMemories(contents),
      tables: (count) => this.tablesUpTo(count),
      outputHashes: () => this.hashOutputs(),
    };
  }

  /** Anyone can exchange two published hashes, but only a true evaluation gives the labels of this output. */
  accepts(output: Uint8Array, labels: Label[]): boolean {
    return upTo(this.design.outputBits).every((number) =>
      equalBytes(this.outputLabel(number, bitOf(output, number)), labels[number] ?? new Uint8Array()),
    );
  }

  private labelFor(zero: Label, bit: number): Label {
    return bit ? xor(zero, this.offset) : zero;
  }

  private outputLabel(number: number, bit: number): Label {
    return this.labelFor(itemOf(this.garbleAll().outputs, number), bit);
  }

  private garble(instructionCount: number, tableCount: number): Garbled {
    const { design, offset } = this;
    const memory = new Uint8Array(design.program.slotCount * LABEL_BYTES);
    memory.set(this.zeros);
    const tables = new Uint8Array(tableCount * TABLE_BYTES);
    const outputs = new Uint8Array(design.outputBits * LABEL_BYTES);
    const program = design.words.subarray(0, instructionCount);
    this.otp.garble({ program, inversions: design.inversionBytes, offset, memory }, tables, outputs);
    return { tables, outputs };
  }

  private garbleAll(): Garbled {
    const { words, program } = this.design;
    this.whole ??= this.garble(words.length, program.inversions.tables.length);
    return this.whole;
  }

  /** A trace of AES's marked gates stops a tenth of the way in, and garbling the rest would triple its cost. */
  private tablesUpTo(count: number): Uint8Array {
    const { earlyTables } = this.design;
    if (this.whole || count > earlyTables) return this.garbleAll().tables;
    this.early ??= this.garble(this.design.program.marked.to, earlyTables);
    return this.early.tables;
  }

  private hashOutputs(): Uint8Array {
    if (this.hashes) return this.hashes;
    const { design } = this;
    const sum = addShares(design, this.shares);
    const hashes = new Uint8Array(2 * design.outputBits * LABEL_BYTES);
    for (let number = 0; number < design.outputBits; number++) {
      const { key, mask } = holdOffAt(design, sum, number);
      for (const bit of [0, 1])
        hashes.set(
          this.otp.hashOutput(this.outputLabel(number, bit), key, number),
          (2 * number + (bit ^ mask)) * LABEL_BYTES,
        );
    }
    this.hashes = hashes;
    return hashes;
  }
}
