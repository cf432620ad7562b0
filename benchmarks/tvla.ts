// The Curve448 paper's leakage test at its full size: the whole command, on two workers.
import { formatCount } from '../common/format.ts';
import type { StageResult } from '../lab/evaluation/tvla/stages.ts';
import { metered, type Row } from './measure.ts';

const TRACES = 10_000;

const VARIANTS = {
  unprotected: [],
  'random point, 256-bit blind': ['--set', 'randomizePoint=true', '--set', 'blindBits=256'],
};

function measure([variant, switches]: [string, string[]]): Row {
  const command = `tvla x448/ladder --window 0: --sets 2 --traces ${TRACES} --workers 2`;
  const { result, seconds, usage } = metered([...command.split(' '), ...switches]);
  const { samples, stages } = result as { samples: number; stages: StageResult[] };
  const { userCPUTime, systemCPUTime, maxRSS } = usage;
  const loop = stages.find(({ name }) => name === 'ladder_loop') as StageResult;
  return {
    Variant: variant,
    Samples: formatCount(samples),
    'Time (s)': seconds.toFixed(0),
    'CPU a trace (ms)': ((userCPUTime + systemCPUTime) / 1000 / TRACES).toFixed(0),
    'Peak memory (MiB)': (maxRSS / 1024).toFixed(0),
    'Greatest t in the loop': loop.maxT.toFixed(1),
    'Leaking there': formatCount(loop.leakingSamples),
  };
}

export function benchTvla(): Row[] {
  return Object.entries(VARIANTS).map(measure);
}
