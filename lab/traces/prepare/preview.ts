// The first few traces laid over each other, before and after their preparation.
import type { Target } from '../../core/target.ts';
import { thinned } from '../../statistics/thinning.ts';
import { firstTraces } from './prepare.ts';
import { meanLevelOf, standardised } from './signal.ts';

export interface Overlay {
  traceCount: number;
  /** In leaked bits where those are known, and `thinned`. */
  traces: { values: Float32Array; sampleCount: number }[];
  /** The mean correlation between one trace and the next. It is near 0 if they are out of step. */
  likeness: number;
}

export interface Preview {
  before: Overlay;
  /** Only if there is a step. */
  after?: Overlay;
}

const SHOWN = 3;
const COMPARED = 12;

async function overlayOf(target: Target): Promise<Overlay> {
  const traces = await firstTraces(target, COMPARED);
  const standard = traces.map(standardised);
  const correlations = standard
    .slice(1)
    .map((trace, at) => meanLevelOf(trace.map((value, sample) => value * (standard[at]?.[sample] ?? 0))));
  return {
    traceCount: target.traceCount,
    traces: traces.slice(0, SHOWN).map((trace) => ({
      values: Float32Array.from(thinned(trace), (value) => value / target.scale),
      sampleCount: trace.length,
    })),
    likeness: meanLevelOf(correlations),
  };
}

export async function previewOf(raw: Target, prepared: Target): Promise<Preview> {
  return { before: await overlayOf(raw), after: prepared === raw ? undefined : await overlayOf(prepared) };
}
