// The worker's half of blame.ts.
import type { Disassembler } from '../../emulator/debugging/disassembler.ts';
import type { TermName } from '../../emulator/tracing/models.ts';
import type { Work } from '../workers/work.ts';
import type { Place, Track } from './track.ts';

interface Suspect {
  /** The strongest of an instruction's samples. */
  position: number;
  value: number;
  /** How many samples it has among those given. */
  count: number;
}

function* groupByInstruction(track: Track, positions: Uint32Array, values: Float64Array): Work<Suspect[]> {
  const suspects = new Map<number, Suspect>();
  let next = 0;
  const range = { from: positions[0] ?? 0, to: (positions.at(-1) ?? -1) + 1 };
  yield* track.scan(range, (address, _, to) => {
    for (; (positions[next] ?? Infinity) < to; next++) {
      const position = positions[next] ?? 0;
      const value = values[next] ?? 0;
      const suspect = suspects.get(address) ?? { position, value, count: 0 };
      if (Math.abs(value) > Math.abs(suspect.value)) Object.assign(suspect, { position, value });
      suspect.count++;
      suspects.set(address, suspect);
    }
  });
  return [...suspects.values()];
}

/** Null for a position that the track does not have. */
export function* placesAt(
  track: Track,
  positions: number[],
  disassemble: Disassembler,
): Work<(Place | null)[]> {
  const places = new Map<number, Place>();
  for (const position of positions.toSorted((a, b) => a - b)) {
    if (!Number.isInteger(position) || position < 0 || position >= track.length) continue;
    places.set(position, track.placeOf(yield* track.stopAt(position), disassemble));
    yield;
  }
  return positions.map((position) => places.get(position) ?? null);
}

/** Its terms are found only on request. One that has none is only next to a leak. */
export type Culprit = Suspect & Place & { terms?: TermName[] };

/** The instructions that own these samples, strongest first. `positions` are in order, and each has its value. */
export function* culpritsAt(
  track: Track,
  positions: Uint32Array,
  values: Float64Array,
  disassemble: Disassembler,
): Work<Culprit[]> {
  const suspects = yield* groupByInstruction(track, positions, values);
  const strongest = suspects.map(({ position }) => position);
  const places = yield* placesAt(track, strongest, disassemble);
  return suspects
    .map((suspect, index) => ({ ...suspect, ...(places[index] as Place) }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value) || a.position - b.position);
}
