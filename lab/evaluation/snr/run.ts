import { peakNamer } from '../../scope/blame.ts';
import type { Place } from '../../scope/track.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { thinned } from '../../statistics/thinning.ts';
import type { TraceContext } from '../context.ts';
import type { signalToNoise } from './analysis.ts';
import { snr, type SnrResult } from './snr.ts';

export type SnrFrame = SnrResult & { view: 'snr'; place: Place | null };

export async function* run(context: TraceContext<typeof signalToNoise>): AsyncGenerator<SnrFrame, void> {
  const { job, target, traceable, options, pace } = context;
  const name = peakNamer(job, traceable);
  for await (const result of snr(target, statisticsOn(job), { part: options.byte ?? 0, pace })) {
    const [place = null] = await name([result.maxSnr > result.noiseBand ? result.position : null]);
    yield { ...result, view: 'snr', snr: pace === 'watched' ? thinned(result.snr) : result.snr, place };
  }
}
