// The second-order test of every pair of samples. Their sums would not fit in memory together, so the pairs
// are cut into square blocks, and each pass over the traces serves a few blocks. One worker has all of a
// block, so the result has the same bits for any number of workers and any limit on memory.
import { type Range, splitRange } from '../../common/range.ts';
import type { Centres, Traces } from '../../wasm/analysis/kernels.ts';
import { type Axes, BLOCK_SIDE, PairBlock, type Strongest } from '../../wasm/analysis/pairs.ts';
import { discard, memoryLimit } from '../platform/memory.ts';
import type { Job } from '../workers/job.ts';
import type { Held } from '../workers/remote.ts';
import { cropTraces } from './crop.ts';
import type * as tasks from './tasks.ts';

/** The sums take this share of an analysis's memory. */
const MEMORY_SHARE = 1 / 2;

export interface PairTest {
  /** For the fixed and the random group of each set in turn. */
  centres: Centres[];
  threshold: number;
  /** Gives the same traces each time, with each one's index in `centres`. */
  read: () => AsyncIterable<Traces & { groups: Uint8Array }>;
}

/** What the pairs so far show. */
export interface PairScan extends Strongest {
  tested: number;
  crossings: number;
}

type Block = Axes<Range>;

export const pairsAmong = (sampleCount: number): number => (sampleCount * (sampleCount - 1)) / 2;

const lengthOf = ({ from, to }: Range): number => to - from;
const isDiagonal = ({ rows, columns }: Block): boolean => rows.from === columns.from;

function pairsIn(block: Block): number {
  const rows = lengthOf(block.rows);
  return isDiagonal(block) ? pairsAmong(rows) : rows * lengthOf(block.columns);
}

/** Those of near samples come first, since shares are mostly handled close together. */
function blocksOf(sampleCount: number): Block[] {
  const ranges = [...splitRange({ from: 0, to: sampleCount }, BLOCK_SIDE)];
  const blocks = ranges.flatMap((rows, index) => ranges.slice(index).map((columns) => ({ rows, columns })));
  const distance = ({ rows, columns }: Block): number => columns.from - rows.from;
  return blocks.sort((a, b) => distance(a) - distance(b));
}

function cropCentres({ means, deviations }: Centres, { from, to }: Range): Centres {
  return { means: means.slice(from, to), deviations: deviations.slice(from, to) };
}

/** Of equally strong partners the earliest is kept, in whatever order the blocks come. */
function merge(scan: PairScan, found: Strongest, own: Range, other: Range): void {
  for (const [index, t] of found.t.entries()) {
    const sample = own.from + index;
    const partner = other.from + (found.partners[index] as number);
    const gain = Math.abs(t) - Math.abs(scan.t[sample] as number);
    if (gain > 0 || (gain === 0 && partner < (scan.partners[sample] as number))) {
      scan.t[sample] = t;
      scan.partners[sample] = partner;
    }
  }
  for (const [set, curve] of found.sets.entries())
    keepStronger((scan.sets[set] as Float64Array).subarray(own.from), curve);
}

/** Leaves in `t` the value of the greater size, at each sample that `other` has. */
export function keepStronger(t: Float64Array, other: Float64Array): void {
  for (const [sample, value] of other.entries())
    if (Math.abs(value) > Math.abs(t[sample] as number)) t[sample] = value;
}

/** One pass over the traces. */
async function testBlocks(
  work: (Block & { sums: Held<PairBlock> })[],
  workerCount: number,
  test: PairTest,
  scan: PairScan,
): Promise<void> {
  await Promise.all(
    work.map((block) => {
      const centres = test.centres.map((group) => ({
        rows: cropCentres(group, block.rows),
        columns: cropCentres(group, block.columns),
      }));
      return block.sums.begin(centres, isDiagonal(block));
    }),
  );

  const underWay: Promise<unknown>[] = [];
  for await (const batch of test.read()) {
    // As for the other statistics, a batch for each worker may wait to be added.
    if (underWay.length > workerCount) await underWay.shift();
    const added = Promise.all(
      work.map(({ sums, rows, columns }) =>
        sums.add({ rows: cropTraces(batch, rows), columns: cropTraces(batch, columns) }, batch.groups),
      ),
    );
    added.catch(() => undefined);
    underWay.push(added);
    discard(batch.samples);
  }
  await Promise.all(underWay);

  const results = await Promise.all(
    work.map(async (block) => ({ block, ...(await block.sums.finish(test.threshold)) })),
  );
  for (const { block, rows, columns, crossings } of results) {
    merge(scan, rows, block.rows, block.columns);
    merge(scan, columns, block.columns, block.rows);
    scan.tested += pairsIn(block);
    scan.crossings += crossings;
  }
}

/** Yields the one scan after each pass, further on each time. */
export async function* scanPairs(job: Job, test: PairTest): AsyncGenerator<PairScan, void> {
  const setCount = test.centres.length / 2;
  const sampleCount = (test.centres[0] as Centres).means.length;
  const blocks = blocksOf(sampleCount);
  const room = Math.floor((MEMORY_SHARE * memoryLimit().bytes) / PairBlock.bytes(setCount));
  // Each slot takes one block after another.
  const slots = blocks
    .slice(0, room)
    .map(() => job.nextWorker().hold<typeof tasks>('statistics').pairBlock(setCount));
  const curve = (): Float64Array => new Float64Array(sampleCount);
  const sets = Array.from({ length: setCount }, curve);
  const scan = { t: curve(), partners: curve(), sets, tested: 0, crossings: 0 };

  try {
    for (const { from, to } of splitRange({ from: 0, to: blocks.length }, room)) {
      const work = blocks
        .slice(from, to)
        .map((block, index) => ({ ...block, sums: slots[index] as Held<PairBlock> }));
      await testBlocks(work, Math.min(work.length, job.workers.length), test, scan);
      yield scan;
    }
  } finally {
    await Promise.all(slots.map((slot) => slot.release()));
  }
}
