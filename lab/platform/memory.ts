// How much memory the lab may ask for. The pool hands the mode on to its workers.

export type MemoryMode = 'full' | 'small';

interface MemoryLimit {
  mode: MemoryMode;
  /** For one analysis, or one view of the scope. */
  bytes: number;
  /** In full, enough for the longest loop here: P-256 in affine coordinates, with a blinded scalar. */
  samplesPerTrace: number;
  workers: number;
  /** As a refusal names it. */
  name: string;
}

const LIMITS: Record<MemoryMode, MemoryLimit> = {
  // Beyond eight, more workers cost more memory than they save time.
  full: { mode: 'full', bytes: 2 ** 30, samplesPerTrace: 160_000_000, workers: 8, name: 'limit of 1 GiB' },
  small: {
    mode: 'small',
    bytes: 2 ** 28,
    samplesPerTrace: 40_000_000,
    workers: 2,
    name: 'limit in the 256 MiB mode',
  },
};

let limit = LIMITS.full;

export function memoryLimit(): MemoryLimit {
  return limit;
}

/** It holds for the jobs that start afterwards. */
export function limitMemory(mode: MemoryMode): void {
  limit = LIMITS[mode];
}

/**
 * Frees a view's whole buffer now, by sending it down a channel that then closes. Left to the collector, spent
 * batches pile up by the hundred megabytes; and after `ArrayBuffer.transfer`, Chromium keeps them longer still.
 */
export function discard({ buffer }: Pick<ArrayBufferView, 'buffer'>): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer as ArrayBuffer]);
  port1.close();
  port2.close();
}
