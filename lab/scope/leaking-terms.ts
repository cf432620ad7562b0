// Which terms of the leakage model make an instruction leak. The test is run again on each term alone,
// without noise, filter or jitter: so an instruction that only stands next to a leak has none.
import { numbersIn, type Range } from '../../common/range.ts';
import { type TermName, termsOf } from '../../emulator/tracing/models.ts';
import { Activities } from '../../emulator/tracing/terms.ts';
import { Welch } from '../../wasm/analysis/kernels.ts';
import { CUSTOMARY_T } from '../statistics/thresholds.ts';
import type { Rig } from '../victim/rig.ts';
import type { Work } from '../workers/work.ts';
import type { Track } from './track.ts';

/** Without noise, fewer traces do than the test took. These cycles are about a second's work. */
const LEAST_CALLS = 40;
const MOST_CALLS = 1000;
const CYCLES = 2 ** 27;

/** For the instruction at each position. The rig is its own from then on. */
export function* findLeakingTerms(
  track: Track,
  rig: Rig,
  positions: number[],
  order: 1 | 2,
  kernels: WebAssembly.Module,
): Work<TermName[][]> {
  const owners: Range[] = [];
  for (const position of positions) owners.push(yield* track.stopAt(position));
  const cycles = owners.flatMap(numbersIn).sort((a, b) => a - b);

  const terms = termsOf(rig.experiment.model);
  const welch = new Welch(kernels, order);
  const calls = Math.min(rig.experiment.traces, MOST_CALLS, Math.max(LEAST_CALLS, CYCLES / track.window.to));
  for (let index = 0; index < calls; index++) {
    const window = yield* rig.locate(index);
    yield* rig.start(index);
    const activities = yield* Activities.open(rig.program.machine, window);
    const seen = yield* activities.at(
      cycles.map((cycle) => Math.max(window.from, cycle - track.window.from + window.from)),
    );
    const samples = Int16Array.from(seen.flatMap(({ counts }) => terms.map((term) => counts[term])));
    welch.add({ samples, count: 1, width: samples.length }, Uint8Array.of(rig.draws.forCall(index).group));
  }

  const t = welch.values();
  const leaks = (at: number, term: number): boolean =>
    Math.abs(t[at * terms.length + term] ?? 0) > CUSTOMARY_T;
  return owners.map(({ from, to }) =>
    terms.filter((_, term) => cycles.some((cycle, at) => cycle >= from && cycle < to && leaks(at, term))),
  );
}
