import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Batch, Target } from '../../core/target.ts';
import { MOST_FILE_BYTES } from '../tables/source.ts';
import { allocateLike } from '../tables/table.ts';

/** Somewhere outside memory to keep bytes until they are wanted. */
export interface Spool {
  append(bytes: Uint8Array): Promise<void>;
  chunks(): AsyncIterable<Uint8Array>;
}

export interface Destination {
  /** Starts the file, or starts it again. */
  open(): Promise<WritableStream<Uint8Array>>;
  newSpool(): Promise<Spool>;
}

/** A set on its way into a file. */
export interface Outgoing {
  target: Target;
  meta: Uint8Array;
  /** Every batch is padded to this. */
  width: number;
  /** Some of the first samples, for their type. */
  example: Samples;
  batches(): AsyncIterable<Batch>;
}

/** Returns how many samples the format could not hold exactly. */
export type Writer = (set: Outgoing, destination: Destination) => Promise<number>;

export function padded(batch: Batch, width: number): Batch {
  if (batch.width === width) return batch;
  const samples = allocateLike(batch.samples, batch.count * width);
  for (let row = 0; row < batch.count; row++) samples.set(rowOf(batch.samples, batch, row), row * width);
  return { ...batch, samples, width };
}

export function checkSize({ target, width }: Outgoing, bytesPerSample: number): void {
  const each = bytesPerSample * width + target.inputSize + target.outputSize + 5;
  const room = MOST_FILE_BYTES - 2 ** 16;
  if (target.traceCount * each < room) return;
  throw new UserError(
    `The file would pass the limit of 16 GiB. Take at most ${formatCount(Math.floor(room / each))} traces, or a shorter window.`,
  );
}

export async function writeAll(destination: Destination, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const writer = (await destination.open()).getWriter();
  for await (const chunk of chunks) await writer.write(chunk);
  await writer.close();
}

/** Row `row` of one of a batch's arrays. */
export function rowOf<Values extends Samples | Uint8Array>(
  values: Values,
  { count }: Batch,
  row: number,
): Values {
  const size = values.length / count;
  return values.subarray(row * size, (row + 1) * size) as Values;
}
