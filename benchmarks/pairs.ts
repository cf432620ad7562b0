// The second-order leakage test of each masked AES, on two workers.
import { formatCount } from '../common/format.ts';
import type { TvlaResult } from '../lab/evaluation/tvla/result.ts';
import { metered, type Row } from './measure.ts';

const MASKS = ['shared', 'per-byte'];

export function benchPairs(): Row[] {
  return MASKS.map((masks) => {
    const command = `tvla aes/masked --order 2 --set masks=${masks} --workers 2`;
    const { result, seconds, usage } = metered(command.split(' '));
    const { samples, maxT, threshold } = result as TvlaResult & { samples: number };
    return {
      Masks: masks,
      Core: 'm4',
      Samples: formatCount(samples),
      'Time (s)': seconds.toFixed(0),
      'CPU (s)': ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(0),
      'Peak memory (MiB)': (usage.maxRSS / 1024).toFixed(0),
      'Greatest t': maxT.toFixed(1),
      Threshold: threshold.toFixed(1),
    };
  });
}
