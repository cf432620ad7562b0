// Arrays and records, as binary files hold them, as tables.
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { MOST_SPARE_VALUES, transposed } from './band.ts';
import type { Element } from './elements.ts';
import { inPieces } from './reshape.ts';
import { readExactly, type Source } from './source.ts';
import type { Table } from './table.ts';

export interface Matrix {
  count: number;
  width: number;
  /** Which of the array's axes the rows and the columns lie along. A flat array has no axis for its one column. */
  axes: [rows: number, columns?: number];
}

export const elementsIn = (shape: number[]): number => shape.reduce((product, extent) => product * extent, 1);

/** Axes of length one do not count. A flat array is a table of one column. */
export function matrixOf(shape: number[], label: string): Matrix {
  const long = [...shape.keys()].filter((axis) => shape[axis] !== 1);
  if (long.length > 2)
    throw new UserError(
      `${label} must have a row for each trace, but has ${shape.length} dimensions: ${shape.join(' × ')}.`,
    );
  const [first = 0, second] = long;
  const axes: Matrix['axes'] = second === undefined && first > 0 ? [0, first] : [first, second];
  return { count: shape[axes[0]] ?? 1, width: shape[axes[1] ?? -1] ?? 1, axes };
}

/** `source` holds the rows, one after another. */
export function storedTable(
  source: Source,
  name: string,
  count: number,
  width: number,
  element: Element,
): Table {
  const rowSize = width * element.size;
  const readRows = ({ from, to }: Range): Promise<Uint8Array<ArrayBuffer>> =>
    readExactly(source, from * rowSize, (to - from) * rowSize);

  async function readPart(rows: Range, { from, to }: Range): Promise<Samples> {
    const offset = from * element.size;
    if (width - (to - from) <= MOST_SPARE_VALUES)
      return fieldOf(await readRows(rows), rowSize, { offset, width: to - from, element });
    const size = (to - from) * element.size;
    const bytes = new Uint8Array((rows.to - rows.from) * size);
    const readings = Array.from({ length: rows.to - rows.from }, async (_, row) =>
      bytes.set(await readExactly(source, (rows.from + row) * rowSize + offset, size), row * size),
    );
    await Promise.all(readings);
    return element.decode(bytes);
  }
  return {
    name,
    label: source.name,
    count,
    width,
    element,
    read: async (rows) => element.decode(await readRows(rows)),
    readPart,
    chunk: source.isPacked ? { rows: 1, columns: width } : undefined,
  };
}

/** `source` holds an array's elements. By columns, as MATLAB and Fortran have them, the first axis runs fastest. */
export function arrayTable(
  source: Source,
  name: string,
  shape: number[],
  element: Element,
  isByColumns: boolean,
): Table {
  if (!(elementsIn(shape) * element.size <= source.size))
    throw new UserError(
      `${source.name} is cut short: it is too small for its shape of ${shape.join(' x ')}.`,
    );
  const { count, width } = matrixOf(shape, source.name);
  if (!isByColumns || count === 1 || width === 1) return storedTable(source, name, count, width, element);
  return { ...transposed(storedTable(source, name, width, count, element)), name };
}

export interface Field {
  /** From the start of a record. */
  offset: number;
  width: number;
  element: Element;
}

function fieldOf(records: Uint8Array, recordSize: number, { offset, width, element }: Field): Samples {
  const count = records.length / recordSize || 0;
  const size = width * element.size;
  const bytes = new Uint8Array(count * size);
  for (let row = 0, at = offset; row < count; row++, at += recordSize)
    bytes.set(records.subarray(at, at + size), row * size);
  return element.decode(bytes);
}

/** A reader for each field of some records. Fields that are asked for together share one read. */
export function fieldReaders(
  readRecords: (rows: Range) => Promise<Uint8Array>,
  recordSize: number,
): (field: Field) => Table['read'] {
  const underWay = new Map<string, Promise<Uint8Array>>();
  function shared(rows: Range): Promise<Uint8Array> {
    const key = `${rows.from}:${rows.to}`;
    const reading = underWay.get(key) ?? readRecords(rows).finally(() => underWay.delete(key));
    underWay.set(key, reading);
    return reading;
  }
  return (field) =>
    inPieces(async (rows) => fieldOf(await shared(rows), recordSize, field), field.width, recordSize);
}
