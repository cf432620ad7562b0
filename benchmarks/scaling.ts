// What a second worker gains on a file, beside what the machine's second core is worth.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { COMMAND, inScratchFolder, medians, type Row } from './measure.ts';
import { captureFiles, NO_WORK } from './trace-files.ts';

/** The work is a fraction of a second, and starting varies by a good part of that. */
const ROUNDS = 15;

/** Until the last ends, of one run on each list of cores, with a worker for each core in it. */
async function secondsOn(coreLists: number[][], command: string[]): Promise<number> {
  const start = performance.now();
  await Promise.all(
    coreLists.map((cores) =>
      promisify(execFile)('taskset', [
        ...['--cpu-list', cores.join(), process.execPath, COMMAND],
        ...[...command, '--workers', String(cores.length)],
      ]),
    ),
  );
  return (performance.now() - start) / 1000;
}

export function benchScaling(): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const rows = [];
    for (const { command, heading } of captureFiles(folder)) {
      const on =
        (...coreLists: number[][]) =>
        async (): Promise<number> =>
          (await secondsOn(coreLists, command)) - (await secondsOn(coreLists, [...command, ...NO_WORK]));
      const { one, two, apart } = await medians(
        { one: on([0]), two: on([0, 1]), apart: on([0], [1]) },
        ROUNDS,
      );
      rows.push({
        ...heading,
        'One worker': one.toFixed(2),
        'Two workers': two.toFixed(2),
        Gain: `${(one / two).toFixed(2)}x`,
        'Two separate runs': `${((2 * one) / apart).toFixed(2)}x`,
      });
    }
    return rows;
  });
}
