// Which words only carry the call's result. The result differs between a test's groups, but whoever can measure the
// device is given it anyway. A word carries it if each of its bits is an XOR of the result's bits, or the opposite:
// so is a byte of it, the step from one byte to the next on a bus, and the step between its two last shares.
//
// That is tested on calls with fresh secrets. Among more calls than the result has bits, some sets of calls have
// results that XOR to zero. A word that follows the result XORs to zero over each such set, and any other seldom does.
import { upTo } from '../../../../common/arrays.ts';
import { mixInputs } from '../../../../emulator/firmware/call.ts';
import { locateWindow, runCall } from '../../../../emulator/tracing/recorder.ts';
import { wordsOf } from '../../../../emulator/tracing/words.ts';
import type { Rig } from '../../../victim/rig.ts';
import type { Work } from '../../../workers/work.ts';
import type { Values, Variations } from '../../taint/values.ts';

/** A word that does not follow the result passes for one once in 2 to this power. */
const SET_COUNT = 32;

/** Calls that differ only in their random numbers, to tell the result from shares of it. */
const REPEATS = 24;

/** A bit is known by its values in this many calls. They fit in one number. */
const SIGNATURE_CALLS = 48;

/** Of a longer output, only the end counts. */
const MOST_RESULT_BYTES = 256;

const bitOf = (bytes: Uint8Array, place: number): number =>
  ((bytes[place >> 3] as number) >> (place & 7)) & 1;

/** The output and the return value. Null if the call does not return. */
function* resultOf(rig: Rig, values: Values): Work<Uint8Array | null> {
  const failure = yield* rig.begin(values);
  const { output, result } = rig.conclude(failure ?? (yield* runCall(rig.program, rig.experiment.limit)));
  const returned = new Uint8Array(Uint32Array.from(result).buffer);
  return output && Uint8Array.from([...output.subarray(-MOST_RESULT_BYTES), ...returned]);
}

/** The bits of the result that random numbers do not change. The others may be shares, whose XOR is no result. */
function* steadyBits(rig: Rig, variations: Variations, base: Values): Work<number[]> {
  const first = (yield* resultOf(rig, base)) ?? new Uint8Array();
  let places = upTo(8 * first.length);
  for (let index = 0; index < REPEATS && places.length > 0; index++) {
    const { random, once } = variations.fresh(index);
    const again = yield* resultOf(rig, { ...base, random, once });
    if (again) places = places.filter((place) => bitOf(again, place) === bitOf(first, place));
  }
  return places;
}

/** Sets of an even number of rows that XOR to zero, each with a bit for each row. Every row that can be in one may be. */
function dependenciesAmong(rows: bigint[]): bigint[] {
  const basis: { row: bigint; lowest: bigint; set: bigint }[] = [];
  const sets: bigint[] = [];
  for (const [index, given] of rows.entries()) {
    // The constant bit makes the sets even, so that a word may also be the opposite of the result.
    let row = (given << 1n) | 1n;
    let set = 1n << BigInt(index);
    for (const pivot of basis) {
      if ((row & pivot.lowest) === 0n) continue;
      row ^= pivot.row;
      set ^= pivot.set;
    }
    if (row === 0n) sets.push(set);
    else basis.push({ row, lowest: row & -row, set });
  }
  return sets;
}

/** The same for a bit and for its opposite. 0 is a bit that never changes. */
function signatureOf(bitIn: (call: number) => number): number {
  let signature = 0;
  for (let call = 1; call < SIGNATURE_CALLS; call++) signature = 2 * signature + (bitIn(call) ^ bitIn(0));
  return signature;
}

function signaturesOfSecrets(calls: Values[]): Set<number> {
  const signatures = new Set<number>();
  for (const secret of ['key', 'input', 'once'] as const) {
    const bitCount = 8 * (calls[0] as Values)[secret].length;
    for (let place = 0; place < bitCount; place++)
      signatures.add(signatureOf((call) => bitOf((calls[call] as Values)[secret], place)));
  }
  signatures.delete(0);
  return signatures;
}

function* wordsInCall(rig: Rig, values: Values, positions: number[]): Work<Uint32Array> {
  yield* rig.begin(values);
  const window = yield* locateWindow(rig.program, rig.experiment.limit, rig.window, Infinity);
  yield* rig.begin(values);
  return yield* wordsOf(rig.program.machine, window, positions);
}

/**
 * The places, among the words of these samples, of those that carry the result. One with a bit of a secret argument
 * never does, not even where the call returns its key. `rig` is one for evaluation.
 */
export function* findResultWords(rig: Rig, variations: Variations, positions: number[]): Work<Set<number>> {
  const base = variations.given;
  const places = yield* steadyBits(rig, variations, base);
  if (places.length === 0) return new Set();

  const calls: Values[] = [];
  const rows: bigint[] = [];
  const wanted = Math.max(SIGNATURE_CALLS, places.length + 1 + SET_COUNT);
  for (let index = 0; calls.length < wanted; index++) {
    const fresh = variations.fresh(index);
    const input = mixInputs(rig.program.calls, fresh.input, base.input, 'public');
    const values = index === 0 ? base : { ...fresh, input };
    const result = yield* resultOf(rig, values);
    if (!result) return new Set();
    calls.push(values);
    rows.push(BigInt(`0b${places.map((place) => bitOf(result, place)).join('')}`));
  }

  // Any further sets are folded in, so that each call still counts.
  const sets = Array<bigint>(SET_COUNT).fill(0n);
  for (const [index, set] of dependenciesAmong(rows).entries())
    sets[index % SET_COUNT] = (sets[index % SET_COUNT] as bigint) ^ set;

  const early: Uint32Array[] = [];
  const sums: Uint32Array[] = [];
  for (const [index, values] of calls.entries()) {
    const words = yield* wordsInCall(rig, values, positions);
    if (index < SIGNATURE_CALLS) early.push(words);
    const used = [];
    for (let at = 0; at < words.length; at++) if (words[at] !== 0) used.push(at);
    for (const [number, set] of sets.entries()) {
      const sum = (sums[number] ??= new Uint32Array(words.length));
      if (((set >> BigInt(index)) & 1n) === 0n) continue;
      for (const at of used) sum[at] = (sum[at] as number) ^ (words[at] as number);
    }
  }

  const secrets = signaturesOfSecrets(calls);
  const carriers = new Set<number>();
  for (const [at, first] of (early[0] as Uint32Array).entries()) {
    if (sums.some((sum) => sum[at] !== 0) || early.every((words) => words[at] === first)) continue;
    const signatures = upTo(32).map((bit) =>
      signatureOf((call) => (((early[call] as Uint32Array)[at] as number) >>> bit) & 1),
    );
    if (!signatures.some((signature) => secrets.has(signature))) carriers.add(at);
  }
  return carriers;
}
