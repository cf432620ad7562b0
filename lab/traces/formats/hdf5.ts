// HDF5, as eShard's .ets files, ASCAD and MATLAB 7.3 use it. Each data set of numbers is a table, as is each such field
// of records.
import type { Metadata } from 'h5wasm';
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Job } from '../../workers/job.ts';
import type { Remote } from '../../workers/remote.ts';
import { elementsIn, fieldReaders, matrixOf } from '../tables/arrays.ts';
import { byChunks, checkChunk, transposed } from '../tables/band.ts';
import { decodeAndDiscard, type Element, elementOf } from '../tables/elements.ts';
import { baseName, type Source } from '../tables/source.ts';
import { type Contents, listSome, noteOnNonNumbers, refused, type Table } from '../tables/table.ts';
import type { Entry, Hdf5File, Selection } from './hdf5-library.ts';
import type * as tasks from './tasks.ts';

/** HDF5's classes of type. */
const INTEGER = 0;
const FLOAT = 1;
const ENUMERATION = 8;

/** The library's own filters have numbers below this. */
const FIRST_PLUGIN = 256;
const LZF = 32_000;

const MATLAB_NUMBERS = /^(double|single|u?int\d+|logical)$/;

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

function checkReadable(label: string, file: Hdf5File, { links, lost, filters }: Entry): void {
  const missing = links.find((link) => !file.linked.has(link));
  if (missing !== undefined)
    throw new UserError(
      `${label} has its values in ${missing}, which is not there. Give that file along with it.`,
    );
  if (lost) throw new UserError(`${label} has its values in ${lost}, which is not there.`);
  const filter = filters.find(({ id }) => id >= FIRST_PLUGIN && id !== LZF);
  if (filter)
    throw new UserError(
      `${label} is packed with ${filter.name.split(/[;:]/)[0] || `filter ${filter.id}`}, which LeakLab cannot unpack. Save it with gzip or lzf.`,
    );
}

type Read = (selection: Selection) => Promise<Uint8Array<ArrayBuffer>>;

/** Opening the file takes longer than reading a small data set, so reads that are begun together go together. */
function readerOf(library: Remote<typeof tasks>, file: Hdf5File): Read {
  let selections: Selection[] = [];
  let reading: ReturnType<typeof tasks.readSelections> | undefined;
  return async (selection) => {
    const place = selections.push(selection) - 1;
    reading ??= Promise.resolve().then(() => {
      const gathered = selections;
      selections = [];
      reading = undefined;
      return library.readSelections(file, gathered);
    });
    return ((await reading)[place] as { samples: Uint8Array<ArrayBuffer> }).samples;
  };
}

/** None, if it does not hold numbers. */
function tablesOf(read: Read, file: Hdf5File, entry: Entry): Table[] {
  const labelled = (name: string): string => `"${name}" in ${file.name}`;
  const { path, metadata: set, filters } = entry;
  checkReadable(labelled(path), file, entry);
  if (!set?.shape?.length) return [];
  const { shape, chunks, size: elementSize } = set;
  const { count, width, axes } = matrixOf(shape, labelled(path));
  const rowSize = width * elementSize;
  if (chunks && filters.length > 0) {
    const chunkBytes = elementsIn(chunks) * elementSize;
    checkChunk(labelled(path), chunkBytes, rowSize, 'Save it with smaller ones, as h5repack does.');
  }

  function readBlock(rows: Range, columns: Range = { from: 0, to: width }): Promise<Uint8Array<ArrayBuffer>> {
    const ranges = shape.map((_, axis) =>
      axis === axes[0] ? rows : axis === axes[1] ? columns : { from: 0, to: 1 },
    );
    const starts = ranges.map(({ from }) => from);
    const counts = ranges.map(({ from, to }) => to - from);
    return read({ path, starts, counts, elementSize });
  }

  const element = elementFor(set, false);
  if (element) {
    const readPart = async (rows: Range, columns?: Range): ReturnType<Table['read']> =>
      decodeAndDiscard(element, await readBlock(rows, columns));
    const table = { name: path, label: labelled(path), count, width, element, readPart };
    if (!chunks || filters.length === 0) return [{ ...table, read: readPart }];
    return [
      byChunks({ ...table, chunk: { rows: chunks[axes[0]] ?? 1, columns: chunks[axes[1] ?? -1] ?? 1 } }),
    ];
  }

  const members = width === 1 ? set.compound_type?.members : undefined;
  const fields = members?.map((member) => ({ ...member, name: `${path}/${member.name}` })) ?? [
    { ...set, name: path, offset: 0 },
  ];
  const readerFor = fieldReaders(readBlock, rowSize);
  return fields.flatMap((field) => {
    const { name, offset, size } = field;
    const own = elementFor(
      field.array_type ?? field,
      members?.some((member) => member.littleEndian) === true,
    );
    if (!own) return [];
    const layout = { offset, width: (width * size) / own.size, element: own };
    return { name, label: labelled(name), count, width: layout.width, element: own, read: readerFor(layout) };
  });
}

function attributeTables(fileName: string, { path, attributes }: Entry): Table[] {
  return attributes.map(({ name, values }) => ({
    name: `${path}/${name}`,
    label: `the attribute "${name}" of "${path}" in ${fileName}`,
    count: 1,
    width: values.length,
    element: { name: 'attribute', size: 8 },
    read: ({ from, to }) => Promise.resolve(Float64Array.from(from < to ? values : [])),
  }));
}

/** A linked file is one that was given too, or else one in or below the same folder that is not hidden. */
function findLinked(source: Source, given: Source[], link: string): Source | undefined {
  const others = given.filter((each) => each !== source);
  const path = source.name.slice(0, -baseName(source.name).length) + link;
  return (
    others.find(({ name }) => name === path) ??
    (link.split('/').some((part) => part.startsWith('.')) ? undefined : source.beside?.(link)) ??
    others.find(({ name }) => baseName(name) === baseName(link))
  );
}

/** Each file that is found may lead to more. */
async function listWithLinks(
  library: Remote<typeof tasks>,
  source: Source,
  file: Hdf5File,
  given: Source[],
): Promise<Entry[]> {
  const entries = await library.listDataSets(file);
  const known = file.linked.size;
  for (const link of new Set(entries.flatMap(({ links }) => links))) {
    const { name, size, handle } = findLinked(source, given, link) ?? source;
    if (handle !== undefined && name !== source.name) file.linked.set(link, { name, size, handle });
  }
  return file.linked.size > known ? listWithLinks(library, source, file, given) : entries;
}

/** `given` are the files that it may link to. MATLAB has its arrays turned, and its own things under `#refs#`. */
export async function openHdf5(
  source: Source,
  job: Job,
  given: Source[],
  isMatlab: boolean,
): Promise<Contents & { linked: string[] }> {
  const { name, size, handle } = source;
  if (handle === undefined) throw new UserError(`${name} is an HDF5 file, which must be unpacked first.`);
  const file: Hdf5File = { name, size, handle, linked: new Map() };
  // The file stays open after the job has ended.
  const library = job.lastingWorker().run<typeof tasks>('traces/formats');
  const read = readerOf(library, file);
  const tables = [];
  const others = [];
  for (const entry of await listWithLinks(library, source, file, given)) {
    const { path, matlabClass = 'double' } = entry;
    if (isMatlab && path.startsWith('#')) continue;
    try {
      const own = MATLAB_NUMBERS.test(matlabClass) ? tablesOf(read, file, entry) : [];
      if (own.length === 0 && (entry.metadata ?? entry.links.length > 0)) others.push(path);
      tables.push(
        ...own.map((table) => (isMatlab ? { ...transposed(table), name: table.name } : table)),
        ...attributeTables(name, entry),
      );
    } catch (error) {
      tables.push(refused(path, `"${path}" in ${name}`, error));
    }
  }
  const isAscad = tables.some((table) => table.name === 'Attack_traces/traces');
  const linked = [...new Set(Array.from(file.linked.values(), (each) => each.name))];
  return {
    format: isMatlab ? 'MATLAB 7.3' : isAscad ? 'HDF5, in ASCAD’s layout' : 'HDF5',
    tables: tables.map((table) => ({
      ...table,
      isForProfiling: isAscad && table.name.startsWith('Profiling_traces/'),
    })),
    choices: isAscad ? { traces: 'Attack_traces/traces' } : {},
    notes: [
      ...(linked.length > 0 ? [`${name} takes values from ${listSome(linked)}.`] : []),
      ...noteOnNonNumbers(name, others),
    ],
    linked,
  };
}
