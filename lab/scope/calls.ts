// Which functions are running at each sample.
import type { Range } from '../../common/range.ts';
import { countWhile } from '../../common/search.ts';
import { JUMPED, JUMPED_INDIRECTLY, WENT_ON } from '../../emulator/debugging/flow.ts';
import { functionAt } from '../../emulator/firmware/symbols.ts';
import type { Work } from '../workers/work.ts';
import type { Track } from './track.ts';

/** A call of a function, in samples; or several in a row that are too short to tell apart. */
export interface Span extends Range {
  /** Empty if it stands for several calls. */
  name: string;
  /** 0 is the outermost function in the trace. */
  depth: number;
  count: number;
}

/** Every call in a trace, packed. */
export interface CallIndex {
  names: string[];
  /** For each depth, in order of time: `from`, `to` and the name's number. */
  rows: Uint32Array[];
}

const FIELDS = 3;

/** Deeper calls, which only recursion makes, count as part of their callers. */
const MOST_DEPTH = 16;

class Row {
  private fields = new Uint32Array(64 * FIELDS);
  private length = 0;

  add(from: number, to: number, name: number): void {
    if (to === from) return;
    if (this.length === this.fields.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.fields);
      this.fields = larger;
    }
    this.fields[this.length++] = from;
    this.fields[this.length++] = to;
    this.fields[this.length++] = name;
  }

  packed(): Uint32Array {
    return this.fields.slice(0, this.length);
  }
}

interface Frame {
  name: number;
  from: number;
  /** Unknown if it was called before the trace began. */
  returnsTo?: number;
}

/** Follows calls and returns with a stack of its own. */
class CallTracker {
  readonly rows = [new Row()];
  readonly names: string[] = [];
  private readonly stack: Frame[] = [];
  private readonly holders = new Map<number, { name: number; isEntry: boolean }>();

  constructor(private readonly track: Track) {}

  private holderOf(address: number): { name: number; isEntry: boolean } {
    let holder = this.holders.get(address);
    if (!holder) {
      const found = functionAt(this.track.rig.program.firmware, address);
      const name = found?.name ?? '(no name)';
      if (!this.names.includes(name)) this.names.push(name);
      holder = { name: this.names.indexOf(name), isEntry: found?.address === address };
      this.holders.set(address, holder);
    }
    return holder;
  }

  private close(at: number): void {
    const frame = this.stack.pop();
    const depth = this.stack.length;
    if (frame && depth < MOST_DEPTH) (this.rows[depth] ??= new Row()).add(frame.from, at, frame.name);
  }

  /** The program has come to `address` at sample `at`, by this exit of the instruction before. */
  arrive(address: number, at: number, exit: number): void {
    const { name, isEntry } = this.holderOf(address);
    const top = this.stack.at(-1);
    if (!top) this.stack.push({ name, from: at });
    else if (exit !== JUMPED && exit !== JUMPED_INDIRECTLY) {
      this.stack.push({ name, from: at, returnsTo: (exit >>> 0) - 1 });
    } else if (exit === JUMPED_INDIRECTLY && address === top.returnsTo) this.close(at);
    else if (name !== top.name) {
      this.close(at);
      // Either a return to a caller from before the trace began, or a tail call.
      const isReturn = exit === JUMPED_INDIRECTLY && !isEntry && this.stack.length === 0;
      if (isReturn) this.rows.unshift(new Row());
      this.stack.push({ name, from: isReturn ? 0 : at, returnsTo: top.returnsTo });
    }
  }

  end(at: number): void {
    while (this.stack.length > 0) this.close(at);
  }
}

export function* indexCalls(track: Track, report: (position: number) => void): Work<CallIndex> {
  const tracker = new CallTracker(track);
  let lastExit = JUMPED;
  let reached = 0;
  const scanning = track.scan({ from: 0, to: track.length }, (address, from, to, exit) => {
    if (lastExit !== WENT_ON) tracker.arrive(address, from, lastExit);
    lastExit = exit;
    reached = to;
  });
  while (!scanning.next().done) {
    report(reached);
    yield;
  }
  tracker.end(track.length);
  return { names: tracker.names, rows: Array.from(tracker.rows, (row?: Row) => (row ?? new Row()).packed()) };
}

function spansInRow(
  fields: Uint32Array,
  names: string[],
  range: Range,
  least: number,
): Omit<Span, 'depth'>[] {
  const length = fields.length / FIELDS;
  const fromOf = (index: number): number => fields[index * FIELDS] ?? Infinity;
  const toOf = (index: number): number => fields[index * FIELDS + 1] ?? Infinity;
  const spans: Omit<Span, 'depth'>[] = [];
  let lastWasShort = false;
  for (let index = countWhile(length, (each) => toOf(each) <= range.from); fromOf(index) < range.to;) {
    const from = fromOf(index);
    const isShort = toOf(index) - from < least;
    const next = isShort ? countWhile(length, (each) => toOf(each) < from + least) : index + 1;
    const to = toOf(next - 1);
    const count = next - index;
    const last = spans.at(-1);
    if (last && isShort && lastWasShort && from - last.to < least) {
      Object.assign(last, { name: '', to, count: last.count + count });
    } else {
      spans.push({ name: count > 1 ? '' : (names[fields[index * FIELDS + 2] ?? 0] ?? ''), from, to, count });
    }
    index = next;
    lastWasShort = isShort;
  }
  return spans;
}

/** The calls that reach into the range, outermost first. Neighbours shorter than `least` are merged. */
export function spansIn({ names, rows }: CallIndex, range: Range, least: number): Span[] {
  return rows.flatMap((fields, depth) =>
    spansInRow(fields, names, range, least).map((span) => ({ ...span, depth })),
  );
}
