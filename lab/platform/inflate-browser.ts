import { streamOf } from '../../common/streams.ts';
import type { Inflate } from './platform.ts';

export const inflate: Inflate = async function* (slices, packing) {
  const iterator = Array.isArray(slices) ? slices.values() : slices[Symbol.asyncIterator]();
  // Safari cannot iterate over a stream.
  const reader = streamOf<BufferSource>(iterator).pipeThrough(new DecompressionStream(packing)).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
};
