// NumPy's .npz format: a zip archive of .npy files. LeakLab's own have one called meta.
import { UserError } from '../../../common/errors.ts';
import { readMeta } from '../tables/meta.ts';
import { meaningOf } from '../tables/names.ts';
import type { Source } from '../tables/source.ts';
import { type Contents, noteOnNonNumbers, readBytes, refused, type Table } from '../tables/table.ts';
import { openNpy, TextArray } from './npy.ts';

const MOST_META_BYTES = 2 ** 20;

/** LeakLab's is a JSON object, as bytes, whose version is a whole number. Any other `meta` is the user's own. */
async function metaIn(table: Table): Promise<Contents['meta']> {
  const { label, count, width, element } = table;
  if (element.name !== 'uint8' || width !== 1 || count === 0) return undefined;
  const bytes = await readBytes(table, { from: 0, to: Math.min(count, MOST_META_BYTES) });
  const text = new TextDecoder().decode(bytes);
  if (!text.startsWith('{')) return undefined;
  const isOurs = /^\{\s*"version":\s*\d+\s*([,}]|$)/.test(text);
  if (isOurs && count > MOST_META_BYTES) throw new UserError(`${label} is larger than 1 MiB.`);
  try {
    return readMeta(bytes, label);
  } catch (error) {
    if (isOurs || String(error).includes('newer LeakLab')) throw error;
    return undefined;
  }
}

export async function openNpz(members: Map<string, Source>, fileName = 'the archive'): Promise<Contents> {
  const tables = [];
  const others = [];
  let meta;
  for (const [path, source] of members) {
    const name = /^(.*)\.npy$/s.exec(path)?.[1];
    if (name === undefined) {
      others.push(path);
      continue;
    }
    const table = await openNpy(source, name).catch((error: unknown) => refused(name, source.name, error));
    if (name === 'meta' && (meta = await metaIn(table))) continue;
    if (table.refusal instanceof TextArray && !meaningOf(table)) others.push(name);
    // NumPy gives these names to arrays that were saved without any.
    else tables.push({ ...table, isWhole: /^arr_\d+$/.test(name) });
  }
  return { format: 'NumPy archive', tables, meta, notes: noteOnNonNumbers(fileName, others) };
}
