// The listed leakage functions. One with n possible outputs takes at most log2 n bits of min-entropy, on average.
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { pointBits } from '../firmware.ts';
import type { Leakage } from './game.ts';

export interface Listed extends Required<Leakage> {
  title: string;
  /** The same, as a player would type it. */
  source?: string;
}

const TRACE_SAMPLES = 1024;
export const TRACE_BITS = 8 * TRACE_SAMPLES;

const bitsOf = (value: bigint, from: number, count: number): bigint =>
  BigInt.asUintN(count, value >> BigInt(from));
const weightOf = (value: bigint): bigint => BigInt(value.toString(2).replaceAll('0', '').length);

/** The weight of each part of `size` bits, in a field just wide enough. */
function weights(title: string, size: number): Listed {
  const width = BigInt(size.toString(2).length);
  const leak = (rest: bigint): bigint =>
    rest && (leak(rest >> BigInt(size)) << width) | weightOf(bitsOf(rest, 0, size));
  return {
    title,
    leak: ({ share }) => leak(share),
    loss: (curve) => ((8 * curve.size) / size) * Math.log2(size + 1),
  };
}

export const LISTED = {
  'bit-by-bit': {
    title: 'The next λ bits of the share',
    source: 'bits(share, query * lambda, lambda)',
    leak: ({ share, query, lambda }) => bitsOf(share, query * lambda, lambda),
    loss: (_, lambda) => lambda,
  },
  'two-calls': {
    title: 'One share twice: as it is made, and as it is used',
    source: 'bits(query === 0 ? next : share, query * lambda, lambda)',
    leak: ({ share, next, query, lambda }) => bitsOf(query === 0 ? next : share, query * lambda, lambda),
    loss: (_, lambda) => lambda,
  },
  weight: {
    title: 'The share’s weight',
    source: 'weight(share)',
    leak: ({ share }) => weightOf(share),
    loss: (curve) => Math.log2(pointBits(curve) + 1),
  },
  'limb-weights': weights('The weight of each limb', 32),
  'byte-weights': weights('The weight of each byte', 8),
  // Its noise owes nothing to the share, so all its samples together say no more than the weight does.
  trace: {
    title: 'A trace of 1,024 noisy samples of the weight',
    leak({ share, query }) {
      const noise = shake256(new TextEncoder().encode(`noise ${query}`), { dkLen: TRACE_SAMPLES });
      return bytesToNumberLE(noise.map((byte) => (byte >> 3) + Number(weightOf(share))));
    },
    loss: (curve) => Math.log2(pointBits(curve) + 1),
  },
} satisfies Record<string, Listed>;
