// Inputs that are nearly right. A check that stops at the first wrong byte runs little of itself on a random input,
// and a skip that ends its loop early opens it only if the bytes so far were right.
import { countOf } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { signatureOf } from '../../../emulator/firmware/functions.ts';
import type { Ending } from '../../victim/results.ts';
import type { Work } from '../../workers/work.ts';
import type { Follower } from '../taint/follower.ts';
import { findRightInput, type RightInput } from '../taint/right-input.ts';
import type { Values, Variations } from '../taint/values.ts';
import type { Acceptance } from './goal.ts';

export interface NearMiss {
  /** Such as `the first byte right`. */
  description: string;
  input: Uint8Array;
}

export interface Search {
  /** How the call answers the right input and no other, if it is such a check. */
  acceptance: Acceptance | null;
  nearMisses: (NearMiss & { ending: Ending })[];
}

/** A call is taken for a check only if it gives one answer to so many further inputs. */
const REFUSED_INPUTS = 8;

/** The parts of the call's answer that were the same for every input tried. */
function* refusalOf(follower: Follower, variations: Variations, base: Values): Work<Acceptance> {
  const first = yield* follower.end(base);
  const isInPlace = follower.plain.program.buffersOf('out').length === 0;
  let output = isInPlace ? null : first.output && toHex(first.output);
  let result = first.result.length > 0 ? first.result.join() : null;
  for (let index = 0; index < REFUSED_INPUTS && (output ?? result) !== null; index++) {
    const other = yield* follower.end({ ...base, input: variations.fresh(index).input });
    if (!other.output || toHex(other.output) !== output) output = null;
    if (other.result.join() !== result) result = null;
  }
  return { output, result };
}

function acceptanceOf(follower: Follower, refusal: Acceptance, { ending }: RightInput): Acceptance | null {
  if (!ending.output) return null;
  const { firmware, calls } = follower.plain.program;
  const changed = (refused: string | null, accepted: string): string | null =>
    refused === null || refused === accepted ? null : accepted;
  const output = changed(refusal.output, toHex(ending.output));
  // Without debug information, r0 may be only what the function left there.
  const isReturned = output === null || signatureOf(firmware, calls.at(-1)?.name ?? '') !== undefined;
  const result = isReturned ? changed(refusal.result, ending.result.join()) : null;
  return (output ?? result) === null ? null : { output, result };
}

function nearMissesOf(
  base: Values,
  variations: Variations,
  { input: right, pieces }: RightInput,
): NearMiss[] {
  const places = pieces.flat();
  // Drawn bytes are ones that the device takes.
  const wrongByteAt = (at: number): number =>
    [base, ...Array.from({ length: REFUSED_INPUTS }, (_, index) => variations.fresh(index))]
      .map(({ input }) => input[at] as number)
      .find((byte) => byte !== right[at]) ?? (right[at] as number) ^ 1;
  const wrongAt = (wrong: number[]): Uint8Array =>
    right.map((byte, at) => (wrong.includes(at) ? wrongByteAt(at) : byte));

  const firstCount = pieces[0]?.length ?? 0;
  const first = firstCount === 1 ? 'byte' : countOf(firstCount, 'byte');
  const candidates = [
    { description: `the first ${first} right`, input: wrongAt(places.slice(firstCount)) },
    { description: 'all but the last byte right', input: wrongAt(places.slice(-1)) },
    { description: 'all but the first byte right', input: wrongAt(places.slice(0, 1)) },
  ];
  const known = [base.input, ...candidates.map(({ input }) => input)].map(toHex);
  return candidates.filter(
    ({ input }, index) => pieces.length > 0 && known.indexOf(toHex(input)) === index + 1,
  );
}

/** The worker's half of `aimAt`. Without a goal, only a call that refuses every input alike is searched. */
export function* searchNearMisses(
  follower: Follower,
  variations: Variations,
  base: Values,
  hasGoal: boolean,
): Work<Search> {
  const refusal = yield* refusalOf(follower, variations, base);
  if (!hasGoal && (refusal.output ?? refusal.result) === null) return { acceptance: null, nearMisses: [] };
  const right = yield* findRightInput(follower, variations, base);
  const nearMisses = [];
  for (const miss of nearMissesOf(base, variations, right))
    nearMisses.push({ ...miss, ending: yield* follower.end({ ...base, input: miss.input }) });
  return { acceptance: acceptanceOf(follower, refusal, right), nearMisses };
}
