// The attacker's own X25519 ladder, which can start in mid-way and add with a wrong difference.
import { ed25519 } from '@noble/curves/ed25519.js';
import { numberToBytesLE } from '@noble/curves/utils.js';

/** Whole points are kept in Edwards's form of the curve, where the library can add and multiply them. */
export type WholePoint = typeof ed25519.Point.BASE;

export const { BASE, Fp, Fn } = ed25519.Point;

const A24 = 121665n;

/** X and Z. */
type LadderPoint = [bigint, bigint];

/** One of the two points with this x. Edwards's y is (x - 1) / (x + 1). */
export function liftX(x: bigint): WholePoint {
  return ed25519.Point.fromBytes(numberToBytesLE(Fp.div(Fp.sub(x, 1n), Fp.add(x, 1n)), 32));
}

const onLadder = ({ Y, Z }: WholePoint): LadderPoint => [Fp.add(Z, Y), Fp.sub(Z, Y)];

/** RFC 7748's step: 2p, and p + q for this x of their difference. */
function step([x2, z2]: LadderPoint, [x3, z3]: LadderPoint, difference: bigint): [LadderPoint, LadderPoint] {
  const aa = Fp.sqr(x2 + z2);
  const bb = Fp.sqr(x2 - z2);
  const da = Fp.mul(x3 - z3, x2 + z2);
  const cb = Fp.mul(x3 + z3, x2 - z2);
  return [
    [Fp.mul(aa, bb), Fp.mul(aa - bb, aa + A24 * (aa - bb))],
    [Fp.sqr(da + cb), Fp.mul(difference * (da - cb), da - cb)],
  ];
}

/** Whether a ladder that holds `multiple` of the base point, and takes these last bits with a wrong x, ends on `output`. */
export function endsOn(output: bigint, multiple: WholePoint, lastBits: string, wrongX: bigint): boolean {
  let low = onLadder(multiple);
  let high = onLadder(multiple.add(BASE));
  for (const bit of lastBits) {
    if (bit === '1') [high, low] = step(high, low, wrongX);
    else [low, high] = step(low, high, wrongX);
  }
  const [x, z] = low;
  return z !== 0n && Fp.mul(output, z) === x;
}
