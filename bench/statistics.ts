// CPA and the t-test on a file, beside SCALib.
import { join } from 'node:path';
import { formatCount } from '../emulator/errors.ts';
import { toHex } from '../emulator/hex.ts';
import { predictionHelpers } from '../lab/attacks/shared/predictions.ts';
import { inEachBrowser } from './browsers.ts';
import { inScratchFolder, median, medians, metered, runPeer } from './measure.ts';

const SAMPLES = 5000;

/** The usual size, and ten times that. */
const TRACE_COUNTS = [5000, 50_000];

const ANALYSES = {
  cpa: { title: 'CPA', command: ['attack', 'cpa'], capture: [] },
  tvla: { title: 't-test', command: ['tvla'], capture: ['--tvla'] },
};

/** SCALib divides a variance by the number of traces, and we by one less. */
const T_TOLERANCE = 1e-3;

interface Case {
  name: keyof typeof ANALYSES;
  path: string;
  threads: number;
}

interface Answer {
  key?: string;
  maxT?: number;
}

function checkAgreement(ours: Answer, theirs: Answer): void {
  if (ours.key === theirs.key && Math.abs((ours.maxT ?? 1) / (theirs.maxT ?? 1) - 1) < T_TOLERANCE) return;
  throw new Error(`SCALib's answer is not ours: ${JSON.stringify(theirs)}.`);
}

/** Each is held to as many cores as it has threads, so that none gains by a helper on another. */
async function compareInNode({ name, path, threads }: Case): Promise<{ peer: number; ours: number }> {
  const launcher = ['taskset', '--cpu-list', `0-${threads - 1}`];
  const command = [...ANALYSES[name].command, path, '--workers', String(threads)];
  const args = [name, path, toHex(Uint8Array.from((await predictionHelpers()).sbox))];
  const env = {
    PYTHONPATH: process.env.LEAKLAB_SCALIB,
    SCALIB_NUM_THREADS: String(threads),
    PATH: process.env.PATH,
  };
  const answer = metered(command).result as Answer;
  const { peer, whole, startUp } = await medians({
    peer() {
      const theirs = runPeer('with_scalib.py', args, { launcher, env }) as Answer & { seconds: number };
      checkAgreement(answer, theirs);
      return theirs.seconds;
    },
    whole: () => metered(command, launcher).seconds,
    startUp: () => metered([...command, '--traces', '2', '--window', '0:1'], launcher).seconds,
  });
  return { peer, ours: whole - startUp };
}

const beside = (peer: number, seconds: number): string =>
  `${seconds.toFixed(2)} (${(peer / seconds).toFixed(1)}x)`;

export function benchStatistics(): Promise<Record<string, string>[]> {
  return inScratchFolder(async (folder) => {
    const results: (Case & { peer: number; row: Record<string, string> })[] = [];
    for (const name of ['cpa', 'tvla'] as const) {
      for (const traces of TRACE_COUNTS) {
        const path = join(folder, `${name}-${traces}.npz`);
        const capture = `capture aes/plain --window 0:${SAMPLES} --traces ${traces} --out`;
        metered([...capture.split(' '), path, ...ANALYSES[name].capture]);
        for (const threads of [1, 2]) {
          const { peer, ours } = await compareInNode({ name, path, threads });
          const row = {
            ...{ Analysis: ANALYSES[name].title, Traces: formatCount(traces), Threads: String(threads) },
            ...{ SCALib: peer.toFixed(2), Node: beside(peer, ours) },
          };
          results.push({ name, path, threads, peer, row });
        }
      }
    }
    await inEachBrowser(async (tab, browser) => {
      for (const { name, path, threads, peer, row } of results) {
        await tab.choose(path);
        row[browser] = beside(peer, await median(() => tab.call('timeFile', name, threads)));
      }
    });
    return results.map(({ row }) => row);
  });
}
