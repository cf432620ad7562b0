// Attacks on pairings, each as a whole command on two workers.
import { metered, type Row } from './measure.ts';

const ATTACKS = [
  'pairing-cpa mac/plain',
  'pairing-cpa kem/plain',
  'horizontal kem/beg-plus',
  'refresh-rollback kem/beg',
];

export function benchPairing(): Row[] {
  return ATTACKS.map((attack) => {
    const { result, seconds } = metered(`attack ${attack} --workers 2`.split(' '));
    const { confirmed, traces } = result as { confirmed: boolean; traces: number };
    if (!confirmed) throw new Error(`${attack} did not find the key.`);
    return {
      Attack: `\`${attack}\``,
      'Traces or calls': String(traces),
      'Time (s)': seconds.toFixed(1),
    };
  });
}
