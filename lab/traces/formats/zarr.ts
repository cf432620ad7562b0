// Zarr, versions 2 and 3: a folder with a description of each array, and a file for each chunk of it. ChipWhisperer 7
// saves its projects so.
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { elementsIn, matrixOf, storedTable } from '../tables/arrays.ts';
import { type Element, elementNamed, elementOf } from '../tables/elements.ts';
import { firstRowsOf, stacked } from '../tables/reshape.ts';
import { baseName, readText, type Source } from '../tables/source.ts';
import { type Contents, noteOnNonNumbers, refused, type Table } from '../tables/table.ts';

/** By their paths within the store. */
type Files = Map<string, Source>;

const MOST_DESCRIPTION_BYTES = 2 ** 24;

const extents = z.array(z.int().check(z.nonnegative()));
const settings = z.optional(z.record(z.string(), z.unknown()));
const named = z.object({ name: z.string(), configuration: settings });

const VERSION_2 = z.object({
  shape: extents,
  chunks: extents,
  dtype: z.unknown(),
  order: z.string(),
  compressor: z.nullish(z.unknown()),
  filters: z.nullish(z.array(z.unknown())),
  dimension_separator: z.optional(z.string()),
});

const VERSION_3 = z.object({
  shape: extents,
  data_type: z.unknown(),
  chunk_grid: z.object({ configuration: z.object({ chunk_shape: extents }) }),
  chunk_key_encoding: named,
  codecs: z.array(named),
});

/** ChipWhisperer's arrays have room for more traces than were taken, and its project says how many were. */
const PROJECT = z.object({ len: z.int().check(z.nonnegative()), traces: z.object({ len: z.number() }) });

interface Description {
  shape: number[];
  /** What one file holds. */
  chunks: number[];
  element?: Element;
  /** A chunk's file holds just its elements, row by row. */
  isPlain: boolean;
  keyOf: (place: number[]) => string;
}

async function readJson(source: Source): Promise<Record<string, unknown>> {
  try {
    const text = await readText(source, Math.min(source.size, MOST_DESCRIPTION_BYTES));
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    throw new UserError(`${source.name} is not the JSON that describes a Zarr array or group.`);
  }
}

function describe(json: Record<string, unknown>, label: string): Description {
  const old = VERSION_2.safeParse(json).data;
  if (old)
    return {
      shape: old.shape,
      chunks: old.chunks,
      element: elementOf(String(old.dtype)),
      isPlain: !old.compressor && !old.filters?.length && old.order === 'C',
      keyOf: (place) => place.join(old.dimension_separator ?? '.'),
    };
  const array = VERSION_3.safeParse(json).data;
  if (!array) throw new UserError(`${label} has a damaged description, or chunks of several sizes.`);
  const { codecs, chunk_key_encoding: keys } = array;
  const isOldStyle = keys.name === 'v2';
  const separator = z.string().safeParse(keys.configuration?.separator).data ?? (isOldStyle ? '.' : '/');
  const isPlain = codecs.length === 1 && codecs[0]?.name === 'bytes';
  return {
    shape: array.shape,
    chunks: array.chunk_grid.configuration.chunk_shape,
    element: elementNamed(
      String(array.data_type) + (isPlain && codecs[0]?.configuration?.endian === 'big' ? 'be' : ''),
    ),
    isPlain,
    keyOf: (place) => [...(isOldStyle ? [] : ['c']), ...place].join(separator),
  };
}

const MOST_CHUNKS = 200_000;

async function tableOf(
  files: Files,
  path: string,
  { name, label }: Pick<Table, 'name' | 'label'>,
  { shape, chunks, element, isPlain, keyOf }: Required<Description>,
  mostRows: number,
  notes: string[],
): Promise<Table> {
  const { count: stored, width, axes } = matrixOf(shape, label);
  const count = Math.min(stored, mostRows);
  const chunkRows = chunks[axes[0]] ?? 1;
  const chunkColumns = chunks[axes[1] ?? -1] ?? 1;
  const across = Math.ceil(width / chunkColumns);
  const total = across * Math.ceil(count / chunkRows);
  if (!(total <= MOST_CHUNKS)) throw new UserError(`${label} has more than the limit of 200,000 chunks.`);
  const sources = Array.from({ length: total }, (_, index) => {
    const place = shape.map((_, axis) =>
      axis === axes[0] ? Math.floor(index / across) : axis === axes[1] ? index % across : 0,
    );
    return files.get(path + keyOf(place));
  });
  const present = sources.filter((source) => source !== undefined);
  // Zarr writes no file for a chunk that is all of the fill value, so a lost file looks the same.
  if (present.length < total)
    notes.push(
      `${label} has no file for ${formatCount(total - present.length)} of its ${countOf(total, 'chunk')}, so those rows hold only its fill value.`,
    );

  const isWholeRows = elementsIn(chunks) === chunkRows * width && chunkColumns === width;
  if (!isPlain || !isWholeRows || total === 0 || present.length < total)
    return (await import('./zarr-chunks.ts')).packedTable(files, path, {
      name,
      label,
      count,
      width,
      element,
    });
  const short = present.find(({ size }) => size !== chunkRows * width * element.size);
  if (short) throw new UserError(`${short.name} is damaged or cut short: it is not the size of a chunk.`);
  const parts = present.map((source) => storedTable(source, name, chunkRows, width, element));
  return firstRowsOf({ ...stacked(name, label, parts), label }, count);
}

export async function openZarr(storeName: string, files: Files): Promise<Contents> {
  const top = files.get('zarr.json') ?? files.get('.zattrs');
  const json = top && (await readJson(top));
  const project = PROJECT.safeParse(json?.attributes ?? json).data;
  const tables: Table[] = [];
  const notes: string[] = [];
  const others = [];
  for (const [key, source] of files) {
    if (!['zarr.json', '.zarray'].includes(baseName(key))) continue;
    const path = key.slice(0, -baseName(key).length);
    const name = path.slice(0, -1) || baseName(storeName);
    const label = path === '' ? storeName : `"${name}" in ${storeName}`;
    try {
      const own = await readJson(source);
      if (own.node_type === 'group') continue;
      const { element, ...description } = describe(own, label);
      if (!element || description.shape.length === 0) others.push(name);
      else
        tables.push({
          ...(await tableOf(
            files,
            path,
            { name, label },
            { ...description, element },
            project?.len ?? Infinity,
            notes,
          )),
          isWhole: path === '',
        });
    } catch (error) {
      tables.push(refused(name, label, error));
    }
  }
  return {
    format: project ? 'ChipWhisperer 7 project' : 'Zarr',
    tables,
    notes: [...notes, ...noteOnNonNumbers(storeName, others)],
  };
}
