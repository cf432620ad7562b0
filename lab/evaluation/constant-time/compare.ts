// Walks two paths side by side. Where they part it notes the branch, and takes them up again where they
// must meet: at its nearest post-dominator. So one secret branch does not hide what comes after it, nor
// is all that it puts out of step blamed.
import type { Sink } from '../../../emulator/taint/findings.ts';
import type { Path } from './path.ts';

/** Stands for a function's return, and for where branches meet that never do within it. */
const EXIT = -1;

/** The first instruction from `from` on that is at this address and depth, or else has left that depth. */
function seek({ length, addresses, depths }: Path, from: number, depth: number, address: number): number {
  let at = from;
  while (at < length && (depths[at] ?? 0) >= depth && (depths[at] !== depth || addresses[at] !== address))
    at++;
  return at;
}

/** Adds the steps that a function takes from here to its return, passing over its calls. */
function addEdges(edges: Map<number, Set<number>>, path: Path, from: number): void {
  const { addresses, depths } = path;
  const depth = depths[from] ?? 0;
  const end = seek(path, from, depth, EXIT);
  for (let [at, last] = [from + 1, addresses[from] ?? 0]; at <= end; at++) {
    if (at < end && depths[at] !== depth) continue;
    const next = at < end ? (addresses[at] ?? 0) : EXIT;
    edges.set(last, (edges.get(last) ?? new Set()).add(next));
    last = next;
  }
}

function reachesExit(edges: Map<number, Set<number>>, start: number, avoided: number): boolean {
  const seen = new Set([start]);
  for (const node of seen) for (const next of edges.get(node) ?? []) if (next !== avoided) seen.add(next);
  return seen.has(EXIT);
}

/** The first place after the branch through which every way out of its function leads. */
function meetingPoint(one: Path, here: number, other: Path, there: number): number {
  const edges = new Map<number, Set<number>>();
  addEdges(edges, one, here);
  const [branch = 0, ...inOrder] = edges.keys();
  addEdges(edges, other, there);
  return inOrder.find((address) => !reachesExit(edges, branch, address)) ?? EXIT;
}

/** Nothing where a window of cycles cuts the path off. */
function addressAfter({ addresses, length, isCut }: Path, at: number): number | undefined {
  return at + 1 < length ? addresses[at + 1] : isCut ? undefined : EXIT;
}

export class Comparer {
  private readonly meetingPoints = new Map<number, number>();

  private rejoin(one: Path, here: number, other: Path, there: number): [number, number] {
    const branch = one.addresses[here] ?? 0;
    const depth = one.depths[here] ?? 0;
    const point = this.meetingPoints.get(branch) ?? meetingPoint(one, here, other, there);
    this.meetingPoints.set(branch, point);
    const ours = seek(one, here + 1, depth, point);
    const theirs = seek(other, there + 1, depth, point);
    if (one.addresses[ours] === point && other.addresses[theirs] === point) return [ours, theirs];
    return [seek(one, ours, depth, EXIT), seek(other, theirs, depth, EXIT)];
  }

  /** `found` hears of each difference, with the number of its instruction in the first path. */
  compare(one: Path, other: Path, found: (kind: Sink, at: number) => void): void {
    const cyclesOf = ({ starts }: Path, at: number): number => (starts[at + 1] ?? 0) - (starts[at] ?? 0);
    // An instruction's time also depends on the one before it, through the pipeline.
    let wasAlike = true;
    for (let [here, there] = [0, 0]; here < one.length && there < other.length;) {
      if (one.addresses[here] !== other.addresses[there]) return;
      const ours = addressAfter(one, here);
      const theirs = addressAfter(other, there);
      if (ours === undefined || theirs === undefined) return;
      const part = ours !== theirs;
      const isMoved = one.accesses[here] !== other.accesses[there];
      const isSlowed = cyclesOf(one, here) !== cyclesOf(other, there);
      if (part) found('branch', here);
      else if (isMoved) found('address', here);
      else if (isSlowed && wasAlike) found('time', here);
      wasAlike = !part && !isMoved && !isSlowed;
      if (part) [here, there] = this.rejoin(one, here, other, there);
      else {
        here++;
        there++;
      }
    }
  }
}
