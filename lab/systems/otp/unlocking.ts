// With both labels of any one wire, a receiver has the offset, and so both labels of every wire. He still does not
// know which means what. But an AND gives one result for three pairs of labels and another for the fourth, which
// must be (1, 1). So each table shows its operands' values, and those are sums of the sender's bits.
import { equalBytes } from '@noble/curves/utils.js';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { hexOfByte, toHex } from '../../../common/hex.ts';
import { xor } from '../../../wasm/bytes.ts';
import { BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import { itemOf, type Label, type Otp, TABLE_BYTES } from '../../../wasm/crypto/otp/otp.ts';
import type { PointStep } from '../../core/steps.ts';
import type { Target } from '../../core/target.ts';
import { requireDevice } from '../../techniques/access.ts';
import { plot, type PlotAxes, pointStep } from '../../techniques/evidence.ts';
import { openAes } from '../aes/predictions.ts';
import { walk } from './circuits/walk.ts';
import { bitOf, openOtp } from './design.ts';
import type { Flaw, Released } from './memories.ts';
import { readOutput, type TokenContents } from './token.ts';

/** The block that the attacker has the token encrypt. */
const INPUT = new TextEncoder().encode('it runs but once');
export const INPUT_BITS = upTo(8 * BLOCK).map((bit) => bitOf(INPUT, bit));

/** A token in the attacker's hands. */
export interface OwnToken {
  read: () => Promise<TokenContents>;
  query: (index: number, bit: number, cut?: boolean) => Promise<Released | null>;
}

export async function takeToken({ token }: Target, flaw?: Flaw): Promise<OwnToken> {
  return (await requireDevice(token)(flaw)) as OwnToken;
}

/** A sum over GF(2): its lowest bit is a constant, and bit i + 1 stands for the sender's bit i. */
type Sum = bigint;

/** Sums that are known to be 0, each under a variable that none of the others has. */
class Equations {
  private readonly rows = new Map<Sum, Sum>();

  get rank(): number {
    return this.rows.size;
  }

  add(sum: Sum): void {
    for (const [pivot, row] of this.rows) if (sum & pivot) sum ^= row;
    const variables = sum & ~1n;
    if (variables === 0n) return;
    const pivot = variables & -variables;
    for (const [other, row] of this.rows) if (row & pivot) this.rows.set(other, row ^ sum);
    this.rows.set(pivot, sum);
  }

  /** A byte of the sender's input, which is a big-endian number. Null while one of its bits is open. */
  byte(index: number): number | null {
    let value = 0;
    for (let bit = 0; bit < 8; bit++) {
      const variable = 2n << BigInt(8 * (BLOCK - 1 - index) + bit);
      const row = this.rows.get(variable) ?? 0n;
      if ((row & ~1n) !== variable) return null;
      value |= Number(row & 1n) << bit;
    }
    return value;
  }
}

/** The values that the held operands enter a table with. Null if it does not behave as an AND under this offset. */
function openTable(
  otp: Otp,
  table: Uint8Array,
  [a, b]: [Label, Label],
  offset: Label,
  number: number,
): [number, number] | null {
  const results = [a, xor(a, offset)].flatMap((x) =>
    [b, xor(b, offset)].map((y) => otp.evaluateTable(table, x, y, number)),
  );
  const odd = results.findIndex(
    (one) => results.filter((other) => equalBytes(xor(one, other), offset)).length === 3,
  );
  return odd < 0 ? null : [1 - (odd >> 1), 1 - (odd & 1)];
}

interface Progress {
  /** After each table, how many bits' worth of the key is known. */
  ranks: number[];
  bytes: (number | null)[];
}

/** Evaluates the token, and opens tables on the way until they have given the key. It returns the outputs' labels. */
function* open(
  otp: Otp,
  token: TokenContents,
  released: Released[],
  offset: Label,
): Generator<Progress, Label[] | null> {
  const { program, senderBits } = token.design;
  const equations = new Equations();
  const ranks = new Array<number>();
  const inputs: { label: Label; sum: Sum | null }[] = [
    ...upTo(senderBits).map((wire) => ({
      label: itemOf(token.senderLabels, wire),
      sum: 2n << BigInt(wire),
    })),
    ...released.map(({ label }, bit) => ({ label, sum: BigInt(itemAt(INPUT_BITS, bit)) })),
  ];
  const steps = walk(program.instructions, inputs, {
    xor: (a, b) => ({
      label: xor(a.label, b.label),
      sum: a.sum === null || b.sum === null ? null : a.sum ^ b.sum,
    }),
    and(a, b, number) {
      const table = itemOf(token.tables, number, TABLE_BYTES);
      const label = otp.evaluateTable(table, a.label, b.label, number);
      if (equations.rank === senderBits) return { label, sum: 0n };
      const values = openTable(otp, table, [a.label, b.label], offset, number);
      if (!values) return { label, sum: null };
      for (const side of [0, 1] as const) {
        const value = values[side] ^ Number(program.inversions.tables[number]?.[side]);
        equations.add(((side ? b : a).sum ?? 0n) ^ BigInt(value));
      }
      ranks.push(equations.rank);
      return { label, sum: BigInt(values[0] & values[1]) };
    },
  });

  const outputs: Label[] = [];
  let seen = 0;
  let known = 0;
  for (const { made, output } of steps) {
    if (made?.sum === null) return null;
    if (output) outputs.push(output.label);
    if (equations.rank === seen) continue;
    seen = equations.rank;
    const bytes = upTo(BLOCK).map((index) => equations.byte(index));
    const count = bytes.filter((byte) => byte !== null).length;
    if (count > known) yield { ranks: ranks.slice(), bytes };
    known = count;
  }
  return outputs;
}

const AXES: PlotAxes = {
  title: 'What the tables give away',
  xName: 'tables opened',
  yName: 'bits of the key known',
  classNames: ['after this table'],
};

/** `guessed` says how the attack tries to come by the offset. */
export function stepOf(
  guessed: string,
  tokens: number,
  explanation: string,
  offset?: Label,
  progress?: Progress,
): PointStep {
  const { ranks, bytes = new Array<null>(BLOCK).fill(null) } = progress ?? {};
  const predicted =
    'Under the true offset, each table gives one label for three of its four pairs of operands.';
  return pointStep({ spent: 'tokens', guessed, predicted }, tokens, explanation, {
    secrets: [
      {
        name: 'The XOR of the two labels',
        words: upTo(4).map((word) => (offset ? toHex(itemOf(offset, word, 4)) : null)),
      },
      { name: 'The key', words: bytes.map((byte) => (byte === null ? null : hexOfByte(byte))) },
    ],
    evidence: ranks
      ? [
          plot(
            AXES,
            ranks.map((rank, index) => [index + 1, rank, 0]),
          ),
        ]
      : [],
  });
}

/** What an attack has taken from its tokens. */
export interface Extracted {
  token: TokenContents;
  /** What each memory gave for its bit of INPUT_BITS. */
  released: Released[];
  /** The XOR of two labels that should belong to one wire. */
  offset: Label;
  tokens: number;
  /** One sentence each: how the offset was sought, and how that went. */
  guessed: string;
  origin: string;
}

export async function* unlock(
  { intercept }: Target,
  { token, released, offset, tokens, guessed, origin }: Extracted,
): AsyncGenerator<PointStep, void> {
  const otp = await openOtp();
  const aes = await openAes();
  const opening = open(otp, token, released, offset);
  let next = opening.next();
  let last: Progress | undefined;
  for (; !next.done; next = opening.next()) {
    last = next.value;
    const known = last.bytes.filter((byte) => byte !== null).length;
    const explanation = `${origin} ${last.ranks.length} tables have given ${known} of the key’s ${BLOCK} bytes.`;
    yield { ...stepOf(guessed, tokens, explanation, offset, last), progress: known / (BLOCK + 1) };
  }
  if (!next.value || !last) {
    yield stepOf(
      guessed,
      tokens,
      `${origin} But no table behaves as an AND under their XOR, so it is not the offset: the labels are from different garblings.`,
      offset,
    );
    return;
  }

  const key = Uint8Array.from(last.bytes, (byte) => byte ?? 0);
  const expected = aes.encrypt(key, INPUT);
  const shares = released.map(({ share }) => share);
  const confirmed = next.value.every(
    (label, bit) => readOutput(otp, token, bit, label, shares) === bitOf(expected, bit),
  );
  const check = confirmed
    ? 'The key is confirmed: it encrypts the chosen block to the token’s own output.'
    : 'The key does not give the token’s output.';
  yield {
    ...stepOf(
      guessed,
      tokens,
      `${origin} Their XOR is the offset, which opened ${last.ranks.length} tables. ${check}`,
      offset,
      last,
    ),
    key,
    confirmed,
    message: intercept ? aes.counterMode(key, intercept.nonce, intercept.ciphertext) : null,
  };
}
