// Attacks on pairings, each as a whole command on two workers.
import { execFileSync } from 'node:child_process';

const ATTACKS = [
  'pairing-cpa mac/plain',
  'pairing-cpa kem/plain',
  'horizontal kem/beg-plus',
  'refresh-rollback kem/beg',
];

export function benchPairing(): Record<string, string>[] {
  return ATTACKS.map((attack) => {
    const start = performance.now();
    const command = `dist/node/leaklab.js attack ${attack} --workers 2 --json`;
    const output = execFileSync(process.execPath, command.split(' '), { encoding: 'utf8', stdio: 'pipe' });
    const { confirmed, traces } = JSON.parse(output) as { confirmed: boolean; traces: number };
    if (!confirmed) throw new Error(`${attack} did not find the key.`);
    return {
      Attack: `\`${attack}\``,
      'Traces or calls': String(traces),
      'Time (s)': ((performance.now() - start) / 1000).toFixed(1),
    };
  });
}
