// NumPy's .npz format: a zip archive of .npy files. LeakLab's own have one called meta.
import { UserError } from '../../../emulator/errors.ts';
import { readMeta } from '../meta.ts';
import type { Source } from '../source.ts';
import { type Contents, readBytes, refused } from '../table.ts';
import { openNpy } from './npy.ts';

const MOST_META_BYTES = 2 ** 20;

async function openMeta(source: Source): Promise<Contents['meta']> {
  if (source.size > MOST_META_BYTES) throw new UserError(`${source.name} is larger than 1 MiB.`);
  const table = await openNpy(source);
  return readMeta(await readBytes(table, { from: 0, to: table.count }), source.name);
}

export async function openNpz(members: Map<string, Source>): Promise<Contents> {
  const tables = [];
  for (const [path, source] of members) {
    const name = /^(.*)\.npy$/s.exec(path)?.[1];
    if (name === undefined || name === 'meta') continue;
    const table = await openNpy(source, name).catch((error: unknown) => refused(name, source.name, error));
    // NumPy gives these names to arrays that were saved without any.
    tables.push({ ...table, isWhole: /^arr_\d+$/.test(name) });
  }
  const meta = members.get('meta.npy');
  return { format: 'NumPy archive', tables, meta: meta && (await openMeta(meta)) };
}
