// Writes a target's traces to a file, a batch at a time.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { lastOf } from '../../core/pace.ts';
import type { Batch, Target } from '../../core/target.ts';
import { writeMeta } from '../tables/meta.ts';
import { type Destination, padded } from './destination.ts';

const WRITERS = {
  npz: () => import('./npz.ts'),
  trs: () => import('./trs.ts'),
  csv: () => import('./csv.ts'),
};

export type ExportFormat = keyof typeof WRITERS;
export const EXPORT_FORMATS = Object.keys(WRITERS) as ExportFormat[];

/** By a file's ending. One that belongs to no format of traces gets an .npz. */
export function exportFormatOf(fileName: string): ExportFormat {
  const ending = /\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '';
  if (['npy', 'h5', 'hdf5', 'ets', 'txt', 'cwp', 'mat'].includes(ending))
    throw new UserError(
      `A set of traces is saved as .npz, .trs or .csv, so it cannot be called ${fileName}.`,
    );
  return EXPORT_FORMATS.find((format) => format === ending) ?? 'npz';
}

/** Thrown where a trace turns out longer than the rows being written. */
class Outgrown extends Error {}

interface Exported {
  traces: number;
  samples: number;
  /** What the format could not hold. */
  warning: string | null;
}

/**
 * A file's header states the samples in a row before the traces are made, so the first trace's length is
 * tried. If another is longer, a second pass finds the longest.
 */
export async function exportTraces(
  target: Target,
  meta: object,
  format: ExportFormat,
  destination: Destination,
): Promise<Exported> {
  const { write } = await WRITERS[format]();
  const all = { from: 0, to: target.traceCount };
  const { samples: example } = await lastOf(target.capture({ from: 0, to: 1 }));
  let width = target.sampleCount;
  async function* batches(): AsyncGenerator<Batch> {
    for await (const batch of target.capture(all)) {
      if (batch.width > width) throw new Outgrown();
      yield padded(batch, width);
    }
  }
  const attempt = (): Promise<number> =>
    write({ target, meta: writeMeta(meta), width, example, batches }, destination);
  const rounded = await attempt().catch(async (error: unknown) => {
    if (!(error instanceof Outgrown)) throw error;
    for await (const batch of target.capture(all)) width = Math.max(width, batch.width);
    return attempt();
  });
  const warning =
    rounded > 0
      ? `A .${format} file has no doubles, so ${formatCount(rounded)} samples were rounded to 32 bits.`
      : null;
  return { traces: target.traceCount, samples: width, warning };
}
