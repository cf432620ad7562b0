// CPA and the t-test on a file, beside SCALib.
import { toHex } from '../common/hex.ts';
import { predictionHelpers } from '../lab/systems/aes/predictions.ts';
import { inEachBrowser } from './browsers.ts';
import { inScratchFolder, median, medians, metered, type Row, runPeer } from './measure.ts';
import { captureFiles, NO_WORK, type TraceFile } from './trace-files.ts';

/** SCALib divides a variance by the number of traces, and we by one less. */
const T_TOLERANCE = 1e-3;

interface Case extends TraceFile {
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
async function compareInNode({
  name,
  path,
  threads,
  ...file
}: Case): Promise<{ peer: number; ours: number }> {
  const launcher = ['taskset', '--cpu-list', `0-${threads - 1}`];
  const command = [...file.command, '--workers', String(threads)];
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
    startUp: () => metered([...command, ...NO_WORK], launcher).seconds,
  });
  return { peer, ours: whole - startUp };
}

const beside = (peer: number, seconds: number): string =>
  `${seconds.toFixed(2)} (${(peer / seconds).toFixed(1)}x)`;

export function benchStatistics(): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const results: (Case & { peer: number; row: Row })[] = [];
    for (const file of captureFiles(folder)) {
      for (const threads of [1, 2]) {
        const { peer, ours } = await compareInNode({ ...file, threads });
        const row = {
          ...file.heading,
          Threads: String(threads),
          SCALib: peer.toFixed(2),
          Node: beside(peer, ours),
        };
        results.push({ ...file, threads, peer, row });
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
