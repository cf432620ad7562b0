// Yen and Joye's safe error. Always-add computes a sum for every bit, and drops it for a 0. So a fault in
// that sum does no harm exactly when the bit is 0.
import type { Arrival, Debugged, Length } from '../../../../core/second-device.ts';
import { type Campaign, type Course, faultAttack } from '../../campaign.ts';
import { variantOf } from '../../curve.ts';
import { readByHarm, takeBaseline } from '../../harm.ts';
import { isAlwaysAdd, swapFunction } from '../../ladder-key.ts';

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
  return [`flip:${first.registers[0] ?? 0}:0@c:${Math.round((second.cycle + third.cycle) / 2)}`];
}

/** Every bit below the highest 1 takes the same time, so the time of a call gives their number. */
async function aimAtAlwaysAdd(campaign: Campaign, cycles: number): Promise<string[][]> {
  const rehearse = (length: number): Promise<Debugged> =>
    campaign.rehearse(alternating(length), ['point_add', PRODUCT]);
  let length = KEY_BITS;
  let rehearsal = await rehearse(KEY_BITS);
  const additions = rehearsal.arrivals.point_add ?? [];
  const perBit = ((additions.at(-1)?.cycle ?? 0) - (additions[0]?.cycle ?? 0)) / (additions.length - 1);
  // Leading zeros take a little time too, so a very short key needs the second round.
  for (let round = 0; round < 2; round++) {
    const better = Math.min(
      KEY_BITS,
      Math.max(1, length + Math.round((cycles - (rehearsal.whole as Length).cycles) / perBit)),
    );
    if (better !== length) [length, rehearsal] = [better, await rehearse(better)];
  }
  campaign.bits.fill(0, length).fill(1, length - 1, length);
  return (rehearsal.arrivals.point_add ?? []).map((addition) => spoilProduct(rehearsal, addition));
}

/** While every bit reads as 1, every second block is an addition. */
async function aimAtUniform(campaign: Campaign): Promise<string[][]> {
  const rehearsal = await campaign.rehearse(alternating(KEY_BITS), ['uniform_block', PRODUCT]);
  const blocks = rehearsal.arrivals.uniform_block ?? [];
  return blocks.filter((_, index) => index % 2 === 1).map((block) => spoilProduct(rehearsal, block));
}

/** What runs at a given time depends on the key, and so do its addresses. Skips spoil whatever it is. */
async function aimAtDoubleAndAdd(campaign: Campaign): Promise<string[][]> {
  const { arrivals } = await campaign.rehearse(alternating(KEY_BITS), ['point_add']);
  return (arrivals.point_add ?? []).map(({ cycle }) => BURST.map((delay) => `skip@c:${cycle + 500 + delay}`));
}

/** X448's steps take one time. A swap follows each, and as it begins a bit of the step's sum is flipped. */
async function aimAtX448(campaign: Campaign): Promise<string[][]> {
  const { target, bits } = campaign;
  const swap = swapFunction(target);
  const swaps = (await campaign.rehearse(alternating(bits.length), [swap])).arrivals[swap] ?? [];
  const faults = isAlwaysAdd(target)
    ? swaps.filter((_, index) => index % 2 === 0).map(({ cycle }) => [`flip:candidate:0@c:${cycle}`])
    : swaps.map(({ cycle }) => [`flip:neighbour:0@c:${cycle}`]);
  // A blind's steps come first, and the key's highest bit is known.
  return faults.slice(1 - bits.length);
}

async function* course(campaign: Campaign): Course {
  const baseline = await takeBaseline(campaign);
  const aim = campaign.firmware.swap
    ? aimAtX448
    : { always_add: aimAtAlwaysAdd, uniform: aimAtUniform }[variantOf(campaign.target)];
  const aims = await (aim ?? aimAtDoubleAndAdd)(campaign, baseline.clean.cycles);
  const probes = campaign.unread
    .slice(0, aims.length)
    .map((position, index) => ({ position, faults: aims[index] ?? [] }));
  return yield* readByHarm(campaign, baseline, probes, {
    allHarmful: 'None of them met a dummy: every operation that was struck reaches the result.',
    unrepeatable:
      'The scalar may be blinded, so that each call has other bits. Or the faults miss: they are aimed by the clock, which checks at random times upset.',
  });
}

export const run = faultAttack({
  method: () => ({
    guessed: 'That a bit is 0, and so its addition is a dummy. A fault spoils that addition.',
    predicted:
      'The output and the time of a clean call. Anything else, an alarm too, means that the bit is 1.',
  }),
  course,
});
