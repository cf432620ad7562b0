// A worker's side of hdf5.ts. The HDF5 library cannot wait for a read, and only a worker may read without waiting.
import h5wasm, { Dataset, type File, type Metadata } from 'h5wasm';
import { platform } from '#platform';
import { UserError } from '../../../emulator/errors.ts';
import type { Range } from '../../../emulator/tracing/window.ts';
import type { FileHandle } from '../../platform/platform.ts';

export interface Hdf5File {
  name: string;
  size: number;
  handle: FileHandle;
}

export type DataSet = Metadata & { path: string };

interface Node {
  usedBytes: number;
  stream_ops: object;
}

/** The library sees this one file and no other, whatever links the file holds. */
const PATH = '/traces.h5';

const MOST_DATA_SETS = 1000;

async function using<Result>({ name, size, handle }: Hdf5File, use: (file: File) => Result): Promise<Result> {
  const library = await h5wasm.ready;
  library.activate_throwing_error_handler();
  library.FS.writeFile(PATH, '');
  const node = library.FS.lookupPath(PATH, {}).node as unknown as Node;
  const read = (_: unknown, heap: Int8Array, at: number, length: number, offset: number): number =>
    platform.readAtOnce(handle, offset, new Uint8Array(heap.buffer, at, length));
  Object.assign(node, { usedBytes: size, stream_ops: { ...node.stream_ops, read } });
  let file: File | undefined;
  try {
    return use((file = new h5wasm.File(PATH, 'r')));
  } catch (error) {
    if (error instanceof UserError) throw error;
    // The library lists the calls that led there, and the last is the cause.
    const cause =
      [...String(error).matchAll(/#\d+: .* in \w+\(\): (.*)/g)].at(-1)?.[1] ??
      'its structure cannot be followed';
    if (/filter|plugin/i.test(String(error)))
      throw new UserError(`${name} is damaged, or is compressed with something other than gzip (${cause}).`);
    throw new UserError(`${name} is damaged or cut short (${cause}).`);
  } finally {
    file?.close();
    library.FS.unlink(PATH);
  }
}

export function listDataSets(given: Hdf5File): Promise<DataSet[]> {
  return using(given, (file) => {
    const paths = file.paths();
    if (paths.length > MOST_DATA_SETS)
      throw new UserError(
        `${given.name} holds more than the limit of 1,000 data sets. Save the traces as one, with a row for each.`,
      );
    return paths.flatMap((path) => {
      const found = file.get(path);
      return found instanceof Dataset ? { ...found.metadata, path } : [];
    });
  });
}

/** The bytes as they are stored. */
export async function readRows(
  given: Hdf5File,
  { path, shape, size }: DataSet,
  { from, to }: Range,
): Promise<Uint8Array> {
  const library = await h5wasm.ready;
  const counts = [to - from, ...(shape ?? []).slice(1)];
  const byteCount = counts.reduce((product, count) => product * count, size);
  return using(given, ({ file_id: file }) => {
    const pointer = library._malloc(byteCount);
    if (!pointer)
      throw new UserError(`"${path}" in ${given.name} has rows that are too large for the memory.`);
    try {
      const [starts, strides] = [
        counts.map((_, axis) => BigInt(axis === 0 ? from : 0)),
        counts.map(() => 1n),
      ];
      library.get_dataset_data(file, path, counts.map(BigInt), starts, strides, BigInt(pointer));
      return library.HEAPU8.slice(pointer, pointer + byteCount);
    } finally {
      library._free(pointer);
    }
  });
}
