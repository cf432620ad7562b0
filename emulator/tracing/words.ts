// The words behind a sample: each value, or each difference of two values, whose bits a term counts.
import type { Range } from '../../common/range.ts';
import { Replay, type Replaying } from '../debugging/replay.ts';
import type { Machine, Probe } from '../machine.ts';
import { TERM_NAMES, type TermName, UNITS } from './models.ts';

/** As in native/probe/probe.h. */
const WORDS_PER_TERM = 3;
export const WORDS_PER_CYCLE = TERM_NAMES.length * WORDS_PER_TERM;

const WORD_PROBE: Probe = { names: 'words', bases: UNITS.map(() => 0), channels: [TERM_NAMES.map(() => 1)] };

/** Of word number `index` in what `wordsOf` gives. */
export const termOfWord = (index: number): TermName =>
  TERM_NAMES[Math.floor((index % WORDS_PER_CYCLE) / WORDS_PER_TERM)] as TermName;

/**
 * The words of some samples of the window, which are in order, end to end. A word that a cycle lacks is zero.
 * The machine must be at the start of its call.
 */
export function* wordsOf(machine: Machine, window: Range, positions: number[]): Replaying<Uint32Array> {
  const words = new Uint32Array(positions.length * WORDS_PER_CYCLE);
  const cycles = positions.map((position) => window.from + position).filter((cycle) => cycle < window.to);
  if (cycles.length === 0) return words;
  machine.setProbe(WORD_PROBE);
  const replay = yield* Replay.open(machine, window);
  let next = 0;
  yield* replay.read(
    { from: cycles[0] as number, to: (cycles.at(-1) as number) + 1 },
    ({ length }, firstCycle) => {
      const planes = Array.from({ length: WORDS_PER_CYCLE }, (_, word) => machine.probed(length, 1 + word));
      for (; (cycles[next] ?? Infinity) < firstCycle + length; next++) {
        const offset = (cycles[next] as number) - firstCycle;
        for (const [plane, held] of planes.entries())
          words[next * WORDS_PER_CYCLE + plane] = held[offset] as number;
      }
    },
  );
  return words;
}
