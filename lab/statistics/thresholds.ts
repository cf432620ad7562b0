// How large chance alone makes a statistic, when the greatest of many is taken.

/** The z that a standard normal exceeds in size with this chance, for chances below about 0.001. */
export function normalTail(chance: number): number {
  // Solves chance = 2 * density(z) * mills(z), with Laplace's continued fraction for Mills' ratio.
  let z = 4;
  for (let round = 0; round < 20; round++) {
    let fraction = z;
    for (let depth = 20; depth > 0; depth--) fraction = z + depth / fraction;
    z = Math.sqrt(-2 * Math.log((chance * fraction * Math.sqrt(2 * Math.PI)) / 2));
  }
  return z;
}

/** The Student's t that is as rare as this z, by Wallace's approximation. */
function studentFor(z: number, freedom: number): number {
  return Math.sqrt(freedom * Math.expm1((z * z) / (freedom - 0.5)));
}

/** The customary limit, which suits one sample and many traces. */
export const CUSTOMARY_T = 4.5;

/** The chance that a clean device fails a test, over all its samples together. */
export const FALSE_ALARM_CHANCE = 1e-5;

/** The same for each of two sets. It can be laxer, as a false alarm then needs both to err at one sample. */
export const FALSE_ALARM_CHANCE_PER_SET = 1e-3;

/** The size of t past which a sample leaks. `smallerGroup` counts traces, and is at least 2. */
export function tThreshold(sampleCount: number, smallerGroup: number, chance = FALSE_ALARM_CHANCE): number {
  return Math.max(CUSTOMARY_T, studentFor(normalTail(chance / sampleCount), smallerGroup - 1));
}

/** The size that none of this many correlations reaches by chance, 999 times in 1,000. */
export function correlationNoiseBand(comparisons: number, traceCount: number): number {
  if (traceCount <= 2) return 1;
  const t = studentFor(normalTail(1e-3 / comparisons), traceCount - 2);
  return t / Math.sqrt(t * t + traceCount - 2);
}

/** The signal-to-noise ratio that chance alone gives on average, and that none of the samples passes. */
export function snrByChance(
  sampleCount: number,
  traceCount: number,
  classCount: number,
): { floor: number; band: number } {
  // The ratio is Fisher's F times `floor`, and the logarithm of F is about normal.
  const between = classCount - 1;
  const within = traceCount - classCount;
  const floor = between / within;
  return {
    floor,
    band: floor * Math.exp(normalTail(1e-3 / sampleCount) * Math.sqrt(2 / between + 2 / within)),
  };
}
