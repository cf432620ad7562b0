// The trace files on which CPA and the t-test are timed.
import { join } from 'node:path';
import { formatCount } from '../common/format.ts';
import { metered, type Row } from './measure.ts';

const SAMPLES = 5000;

/** The usual size, and ten times that. */
const TRACE_COUNTS = [5000, 50_000];

const ANALYSES = {
  cpa: { title: 'CPA', command: ['attack', 'cpa'], capture: [] },
  tvla: { title: 't-test', command: ['tvla'], capture: ['--tvla'] },
};

/** Added to a command, these leave it nothing to do but start. */
export const NO_WORK = ['--traces', '40', '--window', '0:1'];

export interface TraceFile {
  name: keyof typeof ANALYSES;
  path: string;
  /** What analyses it. */
  command: string[];
  /** The first cells of its row in a table. */
  heading: Row;
}

export function* captureFiles(folder: string): Generator<TraceFile> {
  for (const name of ['cpa', 'tvla'] as const) {
    const { title, command, capture } = ANALYSES[name];
    for (const traces of TRACE_COUNTS) {
      const path = join(folder, `${name}-${traces}.npz`);
      metered([
        ...`capture aes/plain --seed 1 --window 0:${SAMPLES} --traces ${traces} --out`.split(' '),
        path,
        ...capture,
      ]);
      yield {
        name,
        path,
        command: [...command, path],
        heading: { Analysis: title, Traces: formatCount(traces) },
      };
    }
  }
}
