import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { COMMAND, workspace } from './testing/command.ts';

const { cwd, write } = workspace();
write(
  'peak.cjs',
  "if (require('node:worker_threads').isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));",
);

function peakKibibytes(line, traces) {
  const args = ['--require', './peak.cjs', COMMAND, ...line.split(' '), '--traces', traces, '--workers', '2'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return Number(stdout.trim().split('\n').at(-1));
}

/** A peak moves by a tenth with the moments at which garbage is collected. */
function medianPeak(line, traces) {
  return Float64Array.from({ length: 3 }, () => peakKibibytes(line, traces)).sort()[1];
}

it.each(['attack cpa aes/plain', 'tvla aes/plain', 'capture aes/plain --out set.npz'])(
  '%s needs within a tenth as much memory for 1,000,000 traces as for 100,000',
  (line) => {
    const [few, many] = ['100000', '1000000'].map((traces) => medianPeak(line, traces));
    console.log(`${line}: ${(few / 1024).toFixed(0)} MiB, then ${(many / 1024).toFixed(0)} MiB`);
    expect(many / few).toBeLessThan(1.1);
  },
);
