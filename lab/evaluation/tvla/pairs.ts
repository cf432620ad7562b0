// What a second-order leakage test says of pairs of samples.
import type { Place } from '../../scope/track.ts';
import { pairsAmong, type PairScan } from '../../statistics/pairs.ts';

/** The work grows as the square of the samples. This covers the core of every masked AES here. */
export const MOST_PAIRED_SAMPLES = 50_000;

const MOST_NAMED = 5;

export interface Pair {
  t: number;
  /** The earlier one first. */
  samples: [number, number];
  /** On a device, the instruction behind each sample in the first trace, or null past its end. */
  places?: (Place | null)[];
}

export interface PairsResult {
  /** Only `tested` covers them all. A partial result has `pending`. */
  status: 'tested' | 'pending' | 'needs-window' | 'too-few-traces';
  total: number;
  tested: number;
  leaking: number;
  /** Leaking pairs in which each sample is the other's strongest partner, strongest first. */
  strongest: Pair[];
}

function statusBeforeScan(sampleCount: number, hasEnoughTraces: boolean): PairsResult['status'] {
  if (sampleCount > MOST_PAIRED_SAMPLES) return 'needs-window';
  if (!hasEnoughTraces) return 'too-few-traces';
  return pairsAmong(sampleCount) > 0 ? 'pending' : 'tested';
}

export function untestedPairs(sampleCount: number, hasEnoughTraces: boolean): PairsResult {
  const status = statusBeforeScan(sampleCount, hasEnoughTraces);
  return { status, total: pairsAmong(sampleCount), tested: 0, leaking: 0, strongest: [] };
}

export function scannedPairs({ t, partners, tested, crossings }: PairScan, threshold: number): PairsResult {
  const found: Pair[] = [];
  for (const [sample, value] of t.entries()) {
    const partner = partners[sample] as number;
    if (Math.abs(value) > threshold && sample < partner && partners[partner] === sample)
      found.push({ t: value, samples: [sample, partner] });
  }
  const strongest = found.sort((a, b) => Math.abs(b.t) - Math.abs(a.t)).slice(0, MOST_NAMED);
  const total = pairsAmong(t.length);
  return { status: tested < total ? 'pending' : 'tested', total, tested, leaking: crossings, strongest };
}
