import type { Range } from '../../common/range.ts';
import type { Samples, Traces } from '../../wasm/analysis/kernels.ts';

/** A copy of some samples of each trace. */
export function cropTraces({ samples, count, width }: Traces, { from, to }: Range): Traces {
  const kept = Math.max(0, Math.min(to, width) - from);
  if (count === 1 || kept === width)
    return { samples: samples.slice(from, from + count * kept), count, width: kept };
  const cropped = new (samples.constructor as new (length: number) => Samples)(count * kept);
  for (let row = 0; row < count && kept > 0; row++) {
    cropped.set(samples.subarray(row * width + from, row * width + from + kept), row * kept);
  }
  return { samples: cropped, count, width: kept };
}
