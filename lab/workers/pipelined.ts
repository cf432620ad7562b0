/** The results of `start` for each item, in order, with up to `depth` of them under way at once. */
export async function* pipelined<Item, Result>(
  items: Iterable<Item>,
  depth: number,
  start: (item: Item, index: number) => Promise<Result>,
): AsyncGenerator<Result> {
  const waiting: Promise<Result>[] = [];
  let index = 0;
  for (const item of items) {
    const result = start(item, index++);
    // A failure counts when its turn comes, and not at all if the caller has left by then.
    result.catch(() => undefined);
    waiting.push(result);
    if (waiting.length >= depth) yield await (waiting.shift() as Promise<Result>);
  }
  yield* waiting;
}
