// A worker's side of hdf5.ts. The HDF5 library cannot wait for a read, and only a worker may read without waiting.
import h5wasm, { Dataset, ExternalLink, type File, Group, type Metadata } from 'h5wasm';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { hexDigitsOf } from '../csv/hex.ts';
import { meaningOfName } from '../tables/names.ts';
import { type Hdf5File, type Session, withDisk } from './hdf5-disk.ts';

export type { Hdf5File };

/** What one path of the file leads to. */
export interface Entry {
  path: string;
  /** Of a data set. */
  metadata?: Metadata;
  filters: { id: number; name: string }[];
  /** What MATLAB says that it is. */
  matlabClass?: string;
  /** Those of its attributes that are named as an input, an output or a key is. */
  attributes: { name: string; values: number[] }[];
  /** The other files that its values lie in. */
  links: string[];
  /** A data set that it takes its values from, and that is not there. The library would give zeros. */
  lost?: string;
}

/** A block of a data set. */
export interface Selection {
  path: string;
  starts: number[];
  counts: number[];
  elementSize: number;
}

/** Each takes some 5 KiB while the file is open. */
const MOST_PATHS = 12_000;

/** The library remembers kilobytes of each data set until the file is closed. */
const PATHS_PER_OPENING = 500;

/** Longer attributes are no blocks or keys. */
const MOST_ATTRIBUTE_VALUES = 1024;

function using<Result>(given: Hdf5File, use: (file: File, session: Session) => Result): Promise<Result> {
  return withDisk(given, (session) => {
    let file: File | undefined;
    try {
      return use((file = new h5wasm.File(session.path, 'r')), session);
    } catch (error) {
      if (error instanceof UserError) throw error;
      // The library lists the calls that led there, and the last is the cause.
      const cause =
        [...String(error).matchAll(/#\d+: .* in \w+\(\): (.*)/g)].at(-1)?.[1] ??
        'its structure cannot be followed';
      throw new UserError(`${given.name} is damaged or cut short (${cause}).`);
    } finally {
      file?.close();
    }
  });
}

/** The bytes as they are stored. */
function bytesAt(
  { library }: Session,
  file: File,
  { path, starts, counts, elementSize }: Selection,
): Uint8Array<ArrayBuffer> {
  const byteCount = counts.reduce((product, count) => product * count, elementSize);
  const pointer = library._malloc(Math.max(1, byteCount));
  if (!pointer) throw new UserError(`"${path}" has rows that are too large for the memory.`);
  try {
    const strides = counts.map(() => 1n);
    library.get_dataset_data(
      file.file_id,
      path,
      counts.map(BigInt),
      starts.map(BigInt),
      strides,
      BigInt(pointer),
    );
    return library.HEAPU8.slice(pointer, pointer + byteCount);
  } finally {
    library._free(pointer);
  }
}

/** Nothing, if the library cannot do it for want of a linked file. */
function unlessUnlinked<Result>({ asked }: Session, attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (asked.size === 0) throw error;
    return undefined;
  }
}

function valuesOf(value: unknown): number[] {
  if (typeof value === 'string')
    return (hexDigitsOf(value)?.match(/../g) ?? []).map((byte) => parseInt(byte, 16));
  return Array.isArray(value) && value.every((each) => typeof each === 'number') ? value : [];
}

function attributesOf(found: Dataset | Group): Pick<Entry, 'attributes' | 'matlabClass'> {
  const all = found.attrs;
  const attributes = Object.entries(all).flatMap(([name, attribute]) => {
    const isWanted = ['inputs', 'outputs', 'keys'].includes(meaningOfName(name) ?? '');
    const values =
      isWanted && attribute.metadata.total_size <= MOST_ATTRIBUTE_VALUES
        ? valuesOf(attribute.json_value)
        : [];
    return values.length > 0 ? { name, values } : [];
  });
  const matlabClass = 'MATLAB_empty' in all ? 'empty' : all.MATLAB_class?.json_value;
  return { attributes, matlabClass: typeof matlabClass === 'string' ? matlabClass : undefined };
}

function lostSourceOf(
  session: Session,
  file: File,
  { virtual_sources: sources = [] }: Metadata,
): string | undefined {
  const lost = sources.filter(({ file_name: name, dset_name: path }) => {
    if (name === '.') return !(file.get(path) instanceof Dataset);
    const other = unlessUnlinked(session, () => new h5wasm.File(name, 'r'));
    try {
      return !(other?.get(path) instanceof Dataset);
    } finally {
      other?.close();
    }
  });
  return lost[0] && `"${lost[0].dset_name}" in ${lost[0].file_name}`;
}

/** External storage shows only when it is read. Each row's first value leads to all the files that hold it. */
function touchStorage(
  session: Session,
  file: File,
  path: string,
  { shape, size, total_size, vlen }: Metadata,
): void {
  if (!shape?.length || total_size === 0 || vlen) return;
  const touch = (rows: number): unknown =>
    unlessUnlinked(session, () =>
      bytesAt(session, file, {
        path,
        starts: shape.map(() => 0),
        counts: shape.map((_, axis) => (axis === 0 ? rows : 1)),
        elementSize: size,
      }),
    );
  const before = session.asked.size;
  touch(1);
  if (session.asked.size > before) touch(Math.min(shape[0] ?? 1, Math.ceil(2 ** 24 / size)));
}

function entryAt(session: Session, file: File, path: string): Entry[] {
  session.asked.clear();
  const found = unlessUnlinked(session, () => file.get(path));
  const entry: Entry = { path, filters: [], attributes: [], links: [] };
  if (found instanceof Group) Object.assign(entry, attributesOf(found));
  if (found instanceof ExternalLink) entry.lost = `"${found.obj_path}" in ${found.filename}`;
  if (found instanceof Dataset) {
    const { metadata } = found;
    Object.assign(entry, attributesOf(found), { metadata, filters: metadata.chunks ? found.filters : [] });
    if (metadata.virtual_sources) entry.lost = lostSourceOf(session, file, metadata);
    else if (!metadata.chunks) touchStorage(session, file, path, metadata);
  }
  entry.links = [...session.asked];
  return entry.metadata || entry.links.length + entry.attributes.length > 0 ? [entry] : [];
}

export async function listDataSets(given: Hdf5File): Promise<Entry[]> {
  const paths = await using(given, (file) => file.paths());
  if (paths.length > MOST_PATHS)
    throw new UserError(
      `${given.name} holds more than the limit of ${formatCount(MOST_PATHS)} data sets and groups. Save the traces as one, with a row for each.`,
    );
  const entries = [];
  for (let from = 0; from < paths.length; from += PATHS_PER_OPENING) {
    const some = paths.slice(from, from + PATHS_PER_OPENING);
    entries.push(
      ...(await using(given, (file, session) => some.flatMap((path) => entryAt(session, file, path)))),
    );
  }
  return entries;
}

/** As `samples`, the bytes are moved to the caller and not copied. */
export function readSelections(
  given: Hdf5File,
  selections: Selection[],
): Promise<{ samples: Uint8Array<ArrayBuffer> }[]> {
  return using(given, (file, session) =>
    selections.map((selection) => {
      const samples = unlessUnlinked(session, () => bytesAt(session, file, selection));
      const missing = [...session.asked].find((link) => !given.linked.has(link));
      if (samples && missing === undefined) return { samples };
      throw new UserError(
        `"${selection.path}" in ${given.name} lies in ${missing ?? [...session.asked].join(', ')}, which cannot be read.`,
      );
    }),
  );
}
