// The M0 loads long constants from pools among the code, which must lie within 1,020 bytes after the load.
import type { Item, Label, Literal } from './items.ts';

/** With a margin for the next instruction, a branch around the pool, and its alignment. */
const REACH = 990;
const LONGEST_BRANCH = 6;

function mostBytesOf(item: Item): number {
  if (item.kind === 'code') return 2 * item.halfwords.length;
  if (item.kind === 'load-literal') return 2;
  return item.kind === 'branch' ? LONGEST_BRANCH : 0;
}

export function withPools(items: Item[]): Item[] {
  const placed: Item[] = [];
  let words = new Map<Literal, Label[]>();
  let sinceFirstLoad = 0;
  function flush(): void {
    placed.push({ kind: 'pool', words });
    words = new Map();
    sinceFirstLoad = 0;
  }
  for (const item of items) {
    const distance = sinceFirstLoad + 4 * words.size;
    if (item.kind === 'gap' && distance > REACH / 2) flush();
    else if (distance > REACH) {
      const after = {};
      placed.push({ kind: 'branch', label: after });
      flush();
      placed.push({ kind: 'label', label: after });
    }
    placed.push(item);
    if (item.kind === 'load-literal')
      words.set(item.literal, [...(words.get(item.literal) ?? []), item.label]);
    if (words.size > 0) sinceFirstLoad += mostBytesOf(item);
  }
  if (words.size > 0) flush();
  return placed;
}
