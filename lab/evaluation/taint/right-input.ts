// Works out the input that a check accepts, by watching what the input is compared with. This is the evaluator's
// view: it reads the operands of the core. It finds pieces of 1, 2 or 4 bytes that are compared as they are, or
// after a constant is added or XORed; not an input that is first hashed, decrypted or looked up in a table.
import { upTo } from '../../../common/arrays.ts';
import type { Comparison } from '../../../emulator/taint/tracker.ts';
import type { Ending } from '../../victim/results.ts';
import type { Work } from '../../workers/work.ts';
import type { Follower } from './follower.ts';
import type { Values, Variations } from './values.ts';

interface Piece {
  start: number;
  size: 1 | 2 | 4;
  isLittleEndian: boolean;
}

function valueOf(input: Uint8Array, { start, size, isLittleEndian }: Piece): number {
  const bytes = [...input.subarray(start, start + size)];
  return (isLittleEndian ? bytes.reverse() : bytes).reduce((value, byte) => value * 256 + byte);
}

function withValue(input: Uint8Array, { start, size, isLittleEndian }: Piece, value: number): Uint8Array {
  const bytes = upTo(size).map((place) => value >>> (8 * place));
  const changed = input.slice();
  changed.set(isLittleEndian ? bytes : bytes.reverse(), start);
  return changed;
}

const bytesIn = ({ start, size }: Piece): number[] => upTo(size).map((at) => start + at);

/** How an operand may follow a piece. `step` is alike for the two, and `advance` undoes it. */
const RELATIONS = [
  { step: (from: number, to: number) => (to - from) | 0, advance: (from: number, by: number) => from + by },
  { step: (from: number, to: number) => to ^ from, advance: (from: number, by: number) => from ^ by },
];
type Relation = (typeof RELATIONS)[number];

/** A comparison, one of whose operands follows a piece of the input. */
interface Lead {
  index: number;
  side: 0 | 1;
  piece: Piece;
  relation: Relation;
}

interface Run {
  input: Uint8Array;
  ending: Ending;
  comparisons: Map<number, Comparison>;
}

/** A piece is told from the others by how it changes in so many further inputs. */
const DECOY_COUNT = 4;
const MOST_RUNS = 600;

/** Only the first and the last bytes of a longer input are looked for. */
const BYTES_AT_EACH_END = 256;

function piecesOf(length: number, solved: Set<number>): Piece[] {
  const starts = upTo(length).filter(
    (start) => start < BYTES_AT_EACH_END || start >= length - BYTES_AT_EACH_END,
  );
  const shapes = [
    { size: 1, isLittleEndian: true },
    { size: 2, isLittleEndian: true },
    { size: 2, isLittleEndian: false },
    { size: 4, isLittleEndian: true },
    { size: 4, isLittleEndian: false },
  ] as const;
  return starts
    .flatMap((start) => shapes.map((shape) => ({ start, ...shape })))
    .filter((piece) => bytesIn(piece).every((at) => at < length && !solved.has(at)));
}

/** The latest comparison comes first: a check ends with it, and what comes before may only compute. */
function leadsIn(run: Run, decoys: Run[], solved: Set<number>): Lead[] {
  const leads: Lead[] = [];
  for (const relation of RELATIONS) {
    const pieces = new Map<string, Piece>();
    for (const piece of piecesOf(run.input.length, solved)) {
      const steps = decoys.map(({ input }) =>
        relation.step(valueOf(run.input, piece), valueOf(input, piece)),
      );
      if (steps.some(Boolean)) pieces.set(steps.join(), piece);
    }
    for (const [index, { address, operands }] of run.comparisons) {
      const others = decoys.flatMap(({ comparisons }) => comparisons.get(index) ?? []);
      if (others.length < decoys.length || others.some((other) => other.address !== address)) continue;
      for (const side of [0, 1] as const) {
        const piece = pieces.get(
          others.map((other) => relation.step(operands[side], other.operands[side])).join(),
        );
        if (piece) leads.push({ index, side, piece, relation });
      }
    }
  }
  return leads.sort((a, b) => b.index - a.index);
}

function isEqualAt({ comparisons }: Run, index: number): boolean {
  const operands = comparisons.get(index)?.operands;
  return operands !== undefined && operands[0] === operands[1];
}

export interface RightInput {
  /** The starting input, with the pieces that were found. It may still be refused. */
  input: Uint8Array;
  /** The places of each piece's bytes, in the order in which the code compares the pieces. */
  pieces: number[][];
  ending: Ending;
}

class Search {
  private readonly solved: Lead[] = [];
  private runCount = 0;

  constructor(
    private readonly follower: Follower,
    private readonly variations: Variations,
    private readonly base: Values,
  ) {}

  private get solvedBytes(): Set<number> {
    return new Set(this.solved.flatMap(({ piece }) => bytesIn(piece)));
  }

  private *run(input: Uint8Array): Work<Run> {
    this.runCount++;
    const { ending } = yield* this.follower.follow({ ...this.base, input });
    return { input, ending, comparisons: this.follower.tracker.comparisons() };
  }

  /** They share what is solved, and so get as far as the input does. */
  private *decoysOf({ input }: Run): Work<Run[]> {
    const { solvedBytes } = this;
    const decoys = [];
    while (decoys.length < DECOY_COUNT) {
      const fresh = this.variations.fresh(this.runCount).input;
      decoys.push(
        yield* this.run(fresh.map((byte, at) => (solvedBytes.has(at) ? (input[at] as number) : byte))),
      );
    }
    return decoys;
  }

  /** The run with that comparison made equal, unless this spoils one that was. */
  private *attempt(run: Run, lead: Lead): Work<Run | undefined> {
    const { index, side, piece, relation } = lead;
    const operands = run.comparisons.get(index)?.operands;
    if (!operands || bytesIn(piece).some((at) => this.solvedBytes.has(at))) return undefined;
    const step = relation.step(operands[side], operands[side === 0 ? 1 : 0]);
    const wanted = relation.advance(valueOf(run.input, piece), step);
    const next = step === 0 ? run : yield* this.run(withValue(run.input, piece, wanted));
    return [...this.solved, lead].every((each) => isEqualAt(next, each.index)) ? next : undefined;
  }

  *solve(): Work<RightInput> {
    let run = yield* this.run(this.base.input);
    for (let known = -1; this.solved.length > known && this.runCount < MOST_RUNS;) {
      known = this.solved.length;
      for (const lead of leadsIn(run, yield* this.decoysOf(run), this.solvedBytes)) {
        const next = this.runCount < MOST_RUNS ? yield* this.attempt(run, lead) : undefined;
        if (!next) continue;
        run = next;
        this.solved.push(lead);
      }
    }
    const pieces = this.solved.toSorted((a, b) => a.index - b.index).map(({ piece }) => bytesIn(piece));
    return { input: run.input, pieces, ending: run.ending };
  }
}

/** The follower must follow the whole input, with its `public:` bytes, and nothing else. */
export function findRightInput(follower: Follower, variations: Variations, base: Values): Work<RightInput> {
  return new Search(follower, variations, base).solve();
}

export const FOLLOWING_INPUT = { secrets: ['input'], followsPublic: true, ignoresMarks: true } as const;
