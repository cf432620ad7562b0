// HDF5, as eShard's .ets files and ASCAD use it. Each data set of numbers is a table, as is each such field of records.
import type { Metadata } from 'h5wasm';
import { UserError } from '../../../emulator/errors.ts';
import type { Range } from '../../../emulator/tracing/window.ts';
import type { RemoteWorker } from '../../worker/pool.ts';
import { type Element, elementOf } from '../elements.ts';
import type { Source } from '../source.ts';
import { type Contents, fieldOf, refused, type Table } from '../table.ts';
import type { DataSet, Hdf5File } from './hdf5-library.ts';

/** HDF5's classes of type. */
const [INTEGER, FLOAT, ENUMERATION] = [0, 1, 8];

/** Whole chunks are kept at hand, so that each is unpacked once; but no more than this. */
const MOST_KEPT_BYTES = 2 ** 26;

/** The library makes a type little-endian as it reads, unless it is a record with fields of both orders. */
function elementFor(
  { type, signed, size, littleEndian }: Metadata,
  isAsStored: boolean,
): Element | undefined {
  if (![INTEGER, FLOAT, ENUMERATION].includes(type)) return undefined;
  return elementOf(
    `${littleEndian || !isAsStored ? '<' : '>'}${type === FLOAT ? 'f' : signed ? 'i' : 'u'}${size}`,
  );
}

function rowReader(
  worker: RemoteWorker,
  file: Hdf5File,
  set: DataSet,
  rowSize: number,
): (rows: Range) => Promise<Uint8Array> {
  const [count = 0] = set.shape ?? [];
  const ahead = Math.max(1, Math.min(set.chunks?.[0] ?? 1, Math.floor(MOST_KEPT_BYTES / rowSize)));
  let kept: (Range & { reading: Promise<Uint8Array> }) | undefined;
  return async ({ from, to }) => {
    if (!kept || from < kept.from || to > kept.to) {
      const rows = { from, to: Math.min(count, ahead * Math.ceil(to / ahead)) };
      kept = { ...rows, reading: worker.readHdf5Rows(file, set, rows) };
    }
    const { from: first, reading } = kept;
    return (await reading).subarray((from - first) * rowSize, (to - first) * rowSize);
  };
}

function tablesOf(worker: RemoteWorker, file: Hdf5File, set: DataSet): Table[] {
  const [count, columns = 1, ...more] = set.shape ?? [];
  if (count === undefined) return [];
  const labelled = (name: string): string => `"${name}" in ${file.name}`;
  if (more.some((extent) => extent !== 1)) {
    const reason = `${labelled(set.path)} must have a row for each trace, but has ${2 + more.length} dimensions.`;
    return [refused(set.path, labelled(set.path), new UserError(reason))];
  }
  const rowSize = columns * set.size;
  const read = rowReader(worker, file, set, rowSize);
  const members = columns === 1 ? set.compound_type?.members : undefined;
  const fields = members?.map((member) => ({ ...member, name: `${set.path}/${member.name}` })) ?? [
    { ...set, name: set.path, offset: 0 },
  ];
  return fields.flatMap((field) => {
    const { name, offset, size } = field;
    const element = elementFor(
      field.array_type ?? field,
      members?.some((member) => member.littleEndian) === true,
    );
    if (!element) return [];
    const width = (columns * size) / element.size;
    return {
      ...{ name, label: labelled(name), count, width, element },
      read: async (rows: Range) => fieldOf(await read(rows), rowSize, offset, width, element),
    };
  });
}

export async function openHdf5({ name, size, handle }: Source, worker: RemoteWorker): Promise<Contents> {
  if (handle === undefined) throw new UserError(`${name} is an HDF5 file, which must be unpacked first.`);
  const file = { name, size, handle };
  const tables = (await worker.listHdf5(file)).flatMap((set) => tablesOf(worker, file, set));
  const isAscad = tables.some((table) => table.name === 'Attack_traces/traces');
  return {
    format: isAscad ? 'HDF5, in ASCAD’s layout' : 'HDF5',
    tables,
    choices: isAscad ? { traces: 'Attack_traces/traces' } : {},
  };
}
