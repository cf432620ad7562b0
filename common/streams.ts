/** It asks the iterator for a chunk only when the stream has room for one. */
export function streamOf<Chunk>(iterator: Iterator<Chunk> | AsyncIterator<Chunk>): ReadableStream<Chunk> {
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}
