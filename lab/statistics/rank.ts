// Where a whole key comes among all keys, without listing them: by convolving histograms.

/** More make the bounds closer, and the estimate slower. */
const BINS = 1024;

/** As far as the last bin. Most bins of `sparse` are empty. */
function convolve(counts: Float64Array, sparse: Float64Array): Float64Array {
  const sums = new Float64Array(BINS + 1);
  for (let shift = 0; shift <= BINS; shift++) {
    const weight = sparse[shift] ?? 0;
    if (weight === 0) continue;
    for (let bin = shift; bin <= BINS; bin++)
      sums[bin] = (sums[bin] ?? 0) + weight * (counts[bin - shift] ?? 0);
  }
  return sums;
}

/**
 * Bounds on the base-2 logarithm of a key's rank, when keys are tried in order of the sum of their
 * parts' log-likelihoods. `truth` has the key's index in each part. Keys that tie with it may come
 * before it or after.
 */
export function estimateRank(parts: Float64Array[], truth: number[]): { low: number; high: number } {
  // A guess's deficit is how far it falls short of its part's best. Only keys whose deficits sum to
  // no more than the true key's matter, so the bins cover just that range.
  const deficits = parts.map((part) => ((best) => part.map((value) => best - value))(Math.max(...part)));
  const own = deficits.reduce((sum, part, index) => sum + (part[truth[index] ?? 0] ?? 0), 0);

  let counts: Float64Array = new Float64Array(BINS + 1).fill(1, 0, 1);
  for (const part of deficits) {
    const histogram = new Float64Array(BINS + 1);
    for (const deficit of part) {
      const bin = deficit === 0 ? 0 : Math.floor((deficit / own) * BINS);
      if (bin <= BINS) histogram[bin] = (histogram[bin] ?? 0) + 1;
    }
    counts = convolve(counts, histogram);
  }

  // Each part was rounded down by less than a bin, so only the last bins are in doubt.
  const upTo = (last: number): number => counts.subarray(0, last + 1).reduce((sum, count) => sum + count);
  return { low: own === 0 ? 0 : Math.log2(1 + upTo(BINS - parts.length)), high: Math.log2(upTo(BINS)) };
}
