// Sorts a leakage test's leaking samples by their cause, and names the instruction that each is owed to.
import { upTo } from '../../../../common/arrays.ts';
import type { Disassembler } from '../../../../emulator/debugging/disassembler.ts';
import { smearOf, termsOf } from '../../../../emulator/tracing/models.ts';
import { termOfWord, WORDS_PER_CYCLE, wordsOf } from '../../../../emulator/tracing/words.ts';
import { Welch } from '../../../../wasm/analysis/kernels.ts';
import { type Culprit, culpritsAt, placesAt } from '../../../scope/naming.ts';
import { isConditionalReturn, Track } from '../../../scope/track.ts';
import { weightOfWord } from '../../../statistics/limbs.ts';
import { tThreshold } from '../../../statistics/thresholds.ts';
import type { Rig } from '../../../victim/rig.ts';
import type { Work } from '../../../workers/work.ts';
import type { Allowances } from '../../taint/allowances.ts';
import { Locations } from '../../taint/locations.ts';
import type { Variations } from '../../taint/values.ts';
import { comparePaths, type Paths, startCall } from './paths.ts';
import { findResultWords } from './result-words.ts';

/** `path` is the branch that put the sample out of step. */
export const CAUSES = ['leak', 'path', 'result', 'allowed'] as const;
export type Cause = (typeof CAUSES)[number];

/** Every branch that parts the paths is under `path`, with a count of 0 if no sample leaks after it. */
export type SortedLeaks = Record<Cause, Culprit[]>;

interface Sorting {
  /** Two rigs of the test itself, and one for evaluation. */
  following: Rig;
  probing: Rig;
  evaluating: Rig;
  variations: Variations;
  allowances: Allowances;
  kernels: WebAssembly.Module;
  disassemble: Disassembler;
  order: 1 | 2;
}

export interface Leaking {
  /** In order. */
  positions: Uint32Array;
  values: Float64Array;
}

/** The result is looked for in the last so many cycles that leak, and if more leak, only in a call of this length. */
const MOST_SEARCHED = 4096;
const LONGEST_LEAKY_CALL = 2 ** 16;

/** A conditional return is at most this far from the instruction that set its flags. */
const IT_BLOCK_REACH = 8;
const SETS_FLAGS = /^(cmp|cmn|tst|teq|[a-z]{3}s)\b/;

interface Blamed {
  cause: Cause;
  position: number;
}

class Sorter {
  private readonly allowedAt = new Map<number, boolean>();
  private readonly locations: Locations;

  constructor(
    private readonly sorting: Sorting,
    private readonly paths: Paths,
  ) {
    this.locations = new Locations(sorting.following.program.firmware);
  }

  /** The cycles that a sample may hold something of, through the filter or a late trigger: its own first. */
  private reachOf(position: number): number[] {
    const { model, jitter } = this.sorting.following.experiment;
    const back = smearOf(model);
    const earlier = upTo(back + 1).map((ago) => position - ago);
    const later = upTo(jitter).map((ahead) => position + 1 + ahead);
    return [...earlier, ...later].filter((cycle) => cycle >= 0 && cycle < this.paths.owners.length);
  }

  private isAllowed(cycle: number): boolean {
    const address = this.paths.owners[cycle] as number;
    const isAllowed =
      this.allowedAt.get(address) ??
      this.sorting.allowances.ruleFor(this.locations.at(address)) !== undefined;
    this.allowedAt.set(address, isAllowed);
    return isAllowed;
  }

  /** The cycles among these that have a word which carries the result, each with those words' places in it. */
  private *resultsAmong(cycles: number[]): Work<Map<number, number[]>> {
    const { evaluating, variations, order } = this.sorting;
    const results = new Map<number, number[]>();
    const isHopeless = cycles.length > MOST_SEARCHED && this.paths.owners.length > LONGEST_LEAKY_CALL;
    if (order === 2 || cycles.length === 0 || isHopeless) return results;
    const searched = cycles.slice(-MOST_SEARCHED);
    const terms = termsOf(evaluating.experiment.model);
    for (const at of yield* findResultWords(evaluating, variations, searched)) {
      const cycle = searched[Math.floor(at / WORDS_PER_CYCLE)] as number;
      if (terms.includes(termOfWord(at)))
        results.set(cycle, [...(results.get(cycle) ?? []), at % WORDS_PER_CYCLE]);
    }
    return results;
  }

  /** Those of the cycles in which another word leaks. It is the same test, on each word alone and without noise. */
  private *otherLeaksAmong(cycles: number[], results: Map<number, number[]>): Work<Set<number>> {
    const { probing, kernels, order } = this.sorting;
    const { traces, model } = probing.experiment;
    const terms = termsOf(model);
    const tested = upTo(cycles.length * WORDS_PER_CYCLE).filter((at) => {
      const cycle = cycles[Math.floor(at / WORDS_PER_CYCLE)] as number;
      return terms.includes(termOfWord(at)) && !results.get(cycle)?.includes(at % WORDS_PER_CYCLE);
    });
    if (tested.length === 0) return new Set();

    const welch = new Welch(kernels, order);
    for (let index = 0; index < traces; index++) {
      const words = yield* wordsOf(probing.program.machine, yield* startCall(probing, index), cycles);
      const samples = new Int16Array(tested.map((at) => weightOfWord(words[at] as number)));
      welch.add(
        { samples, count: 1, width: samples.length },
        Uint8Array.of(probing.draws.forCall(index).group),
      );
    }
    const t = welch.values();
    const threshold = tThreshold(tested.length, Math.max(2, Math.floor(traces / 2)));
    const leaking = tested.filter((_, index) => Math.abs(t[index] as number) > threshold);
    return new Set(leaking.map((at) => cycles[Math.floor(at / WORDS_PER_CYCLE)] as number));
  }

  /** The sample before the divergence that each position is touched by, if any is. */
  private divergencesOf(positions: number[]): (number | undefined)[] {
    const { divergences } = this.paths;
    let next = 0;
    return positions.map((position) => {
      if (divergences.length === 0) return undefined;
      const reach = this.reachOf(position);
      while (
        (divergences[next]?.to ?? Infinity) <= Math.min(position, ...reach) &&
        next + 1 < divergences.length
      )
        next++;
      const { from, to } = divergences[next] as Paths['divergences'][number];
      const isTouched =
        position >= this.paths.owners.length || reach.some((cycle) => cycle >= from && cycle < to);
      return isTouched ? Math.max(0, from - 1) : undefined;
    });
  }

  private cyclesNear(positions: number[]): number[] {
    return [...new Set(positions.flatMap((position) => this.reachOf(position)))].sort((a, b) => a - b);
  }

  *blame(positions: number[]): Work<Blamed[]> {
    const divergences = this.divergencesOf(positions);
    const inStep = positions.filter((_, index) => divergences[index] === undefined);
    const open = inStep.filter((position) => !this.reachOf(position).every((cycle) => this.isAllowed(cycle)));
    const results = yield* this.resultsAmong(this.cyclesNear(open.slice(-MOST_SEARCHED - 1)));
    const isExcused = (cycle: number): boolean => this.isAllowed(cycle) || results.has(cycle);
    const doubtful = open.filter((position) => this.reachOf(position).some(isExcused));
    const beside = this.cyclesNear(doubtful).filter((cycle) => !this.isAllowed(cycle));
    const leaking = yield* this.otherLeaksAmong(beside, results);

    return positions.map((position, index): Blamed => {
      const divergence = divergences[index];
      if (divergence !== undefined) return { cause: 'path', position: divergence };
      const reach = this.reachOf(position);
      const excused = reach.find(isExcused);
      if (excused === undefined) return { cause: 'leak', position };
      const other = reach.find((cycle) => leaking.has(cycle));
      if (other !== undefined) return { cause: 'leak', position: other };
      return { cause: this.isAllowed(excused) ? 'allowed' : 'result', position: excused };
    });
  }
}

/** A conditional return has the line of a closing brace, and so gets that of what decided it. */
function* withDecidingLine(track: Track, culprit: Culprit, disassemble: Disassembler): Work<Culprit> {
  if (!isConditionalReturn(culprit.instruction)) return culprit;
  const before = upTo(IT_BLOCK_REACH).map((ago) => culprit.position - 1 - ago);
  const deciding = (yield* placesAt(track, before, disassemble)).find((place) =>
    SETS_FLAGS.test(place?.instruction ?? ''),
  );
  return deciding ? { ...culprit, file: deciding.file, line: deciding.line } : culprit;
}

function* name(
  track: Track,
  samples: { position: number; value: number }[],
  disassemble: Disassembler,
): Work<Culprit[]> {
  const ordered = samples.toSorted((a, b) => a.position - b.position);
  const positions = Uint32Array.from(ordered, ({ position }) => position);
  const values = Float64Array.from(ordered, ({ value }) => value);
  return yield* culpritsAt(track, positions, values, disassemble);
}

export function* sortLeaks(sorting: Sorting, { positions, values }: Leaking): Work<SortedLeaks> {
  const { following, disassemble } = sorting;
  const paths = yield* comparePaths(following);
  const blamed = yield* new Sorter(sorting, paths).blame([...positions]);
  const samples = blamed.map((each, index) => ({ ...each, value: values[index] as number }));
  const track = yield* Track.open(following, 0, 0);
  const sorted: SortedLeaks = { leak: [], path: [], result: [], allowed: [] };
  for (const cause of CAUSES)
    sorted[cause] = yield* name(
      track,
      samples.filter((sample) => sample.cause === cause),
      disassemble,
    );

  const divergences = paths.divergences.map(({ from }) => ({ position: Math.max(0, from - 1), value: 0 }));
  for (const branch of yield* name(track, divergences, disassemble))
    if (!sorted.path.some(({ address }) => address === branch.address))
      sorted.path.push({ ...branch, count: 0 });
  for (const [index, branch] of sorted.path.entries())
    sorted.path[index] = yield* withDecidingLine(track, branch, disassemble);
  return sorted;
}
