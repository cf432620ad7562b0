// Yen and Joye's safe error. Always-add computes a sum for every bit, and drops it for a 0. So a fault in
// that sum does no harm exactly when the bit is 0.
import { itemAt } from '../../../../../common/arrays.ts';
import { clamp } from '../../../../../common/numbers.ts';
import { type Arrival, type Debugged, type Length, stopsOf } from '../../../../core/second-device.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { gapsOf, meanOf } from '../../../../techniques/vectors.ts';
import { isAlwaysAdd, swapFunction, variantOf } from '../../curve.ts';
import { attackByFaults, type FaultSession, type FaultSteps } from '../../fault-session.ts';
import { readBySafeErrors, takeBaseline } from '../../safe-errors.ts';

const KEY_BITS = 256;
const PRODUCT = 'field_multiply';

/** Instructions to skip, in cycles from the aim. One alone may be a carry of 0, which nobody misses. */
const BURST = [0, 23, 47, 71, 97, 127, 151, 179];

/** 1010…, whose time stays close to a random key's where a 1 costs a few cycles more than a 0. */
const alternating = (length: number): bigint => 2n ** BigInt(length + 1) / 3n;

/** Flips a bit of the addition's first product, which waits in memory while the next is made. */
function spoilProduct({ arrivals }: Debugged, addition: Arrival): string[] {
  const products = arrivals[PRODUCT] ?? [];
  const at = products.findIndex(({ cycle }) => cycle > addition.cycle);
  const [first, second, third] = products.slice(at, at + 3) as [Arrival, Arrival, Arrival];
  return [`flip:${itemAt(first.registers, 0)}:0@c:${Math.round((second.cycle + third.cycle) / 2)}`];
}

/** Every bit below the highest 1 takes the same time, so the time of a call gives their number. */
async function aimAtAlwaysAdd(session: FaultSession, cycles: number): Promise<string[][]> {
  const debugWith = (length: number): Promise<Debugged> =>
    session.debug(alternating(length), ['point_add', PRODUCT]);
  let length = KEY_BITS;
  let debugged = await debugWith(KEY_BITS);
  const perBit = meanOf(gapsOf(stopsOf(debugged, 'point_add')));
  // Leading zeros take a little time too, so a very short key needs the second round.
  for (let round = 0; round < 2; round++) {
    const extraBits = Math.round((cycles - (debugged.whole as Length).cycles) / perBit);
    const better = clamp(length + extraBits, 1, KEY_BITS);
    if (better === length) break;
    length = better;
    debugged = await debugWith(length);
  }
  session.bits.fill(0, length).fill(1, length - 1, length);
  return (debugged.arrivals.point_add ?? []).map((addition) => spoilProduct(debugged, addition));
}

/** While every bit reads as 1, every second block is an addition. */
async function aimAtUniform(session: FaultSession): Promise<string[][]> {
  const debugged = await session.debug(alternating(KEY_BITS), ['uniform_block', PRODUCT]);
  const blocks = debugged.arrivals.uniform_block ?? [];
  return blocks.filter((_, index) => index % 2 === 1).map((block) => spoilProduct(debugged, block));
}

/** What runs at a given time depends on the key, and so do its addresses. Skips spoil whatever it is. */
async function aimAtDoubleAndAdd(session: FaultSession): Promise<string[][]> {
  const { arrivals } = await session.debug(alternating(KEY_BITS), ['point_add']);
  return (arrivals.point_add ?? []).map(({ cycle }) => BURST.map((delay) => `skip@c:${cycle + 500 + delay}`));
}

/** X448's steps take one time. A swap follows each, and as it begins a bit of the step's sum is flipped. */
async function aimAtX448(session: FaultSession): Promise<string[][]> {
  const { target, bits } = session;
  const swap = swapFunction(target);
  const { arrivals } = await session.debug(alternating(bits.length), [swap]);
  const swaps = arrivals[swap] ?? [];
  const faults = isAlwaysAdd(target)
    ? swaps.filter((_, index) => index % 2 === 0).map(({ cycle }) => [`flip:candidate:0@c:${cycle}`])
    : swaps.map(({ cycle }) => [`flip:neighbour:0@c:${cycle}`]);
  // A blind's steps come first, and the key's highest bit is known.
  return faults.slice(1 - bits.length);
}

/** The faults for each bit, from the highest. A clean call takes so many `cycles`. */
function aim(session: FaultSession, cycles: number): Promise<string[][]> {
  if (session.firmware.swap) return aimAtX448(session);
  const variant = variantOf(session.target);
  if (variant === 'always_add') return aimAtAlwaysAdd(session, cycles);
  return variant === 'uniform' ? aimAtUniform(session) : aimAtDoubleAndAdd(session);
}

async function* readBits(session: FaultSession): FaultSteps {
  const baseline = await takeBaseline(session);
  const aims = await aim(session, baseline.clean.cycles);
  const probes = session.unread
    .slice(0, aims.length)
    .map((position, index) => ({ position, faults: itemAt(aims, index) }));
  return yield* readBySafeErrors(session, baseline, probes, {
    allHarmful: 'None of them met a dummy: every operation that was struck reaches the result.',
    unrepeatable:
      'The scalar may be blinded, so that each call has other bits. Or the faults miss: they are aimed by the clock, which checks at random times upset.',
  });
}

export function run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const guessed = 'That a bit is 0, and so its addition is a dummy. A fault spoils that addition.';
  const predicted =
    'The output and the time of a clean call. Anything else, an alarm too, means that the bit is 1.';
  return attackByFaults(target, { guessed, predicted }, readBits);
}
