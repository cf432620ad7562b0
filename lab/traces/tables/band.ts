// Tables that are not stored row by row are read a band of rows at a time, so that memory does not grow with the file.
import { UserError } from '../../../common/errors.ts';
import { type Range, splitRange } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { discard } from '../../platform/memory.ts';
import { cropTraces } from '../../statistics/crop.ts';
import { sampleSizeOf } from './elements.ts';
import { allocateLike, refused, type Table } from './table.ts';

const MOST_BAND_BYTES = 48 * 2 ** 20;

/** So that the inputs' band is small beside the traces'. */
const MOST_BAND_ROWS = 2 ** 17;

/** A band is filled this many values at a time. */
const PIECE_VALUES = 2 ** 18;

/** Where each band takes a pass through the whole table, the time grows with the square of its size. */
const MOST_REREAD_BYTES = 2 ** 31 - 1;

/** A chunk that is packed can only be unpacked whole, which takes about six times its size. */
const MOST_CHUNK_BYTES = 2 ** 24;

type Shape = Pick<Table, 'count' | 'width' | 'element'>;

/** Fills a band with these rows. `bandLike` gives the band, with room for them, in the type of the samples. */
type Fill = (rows: Range, bandLike: (samples: Samples) => Samples) => Promise<void>;

function rowsPerBand({ count, width, element }: Shape): number {
  const fitting = Math.floor(MOST_BAND_BYTES / (width * sampleSizeOf(element)));
  return Math.max(1, Math.min(count, fitting, MOST_BAND_ROWS));
}

/** One band is kept, and its memory used again. `endOf` says where a band that starts at a row ends. */
function throughBand(
  { count, width }: Shape,
  size: number,
  endOf: (rows: Range) => number,
  fill: Fill,
): Table['read'] {
  let band: Samples | undefined;
  let held = { from: 0, to: 0 };
  let turn: Promise<unknown> = Promise.resolve();

  async function read({ from, to }: Range): Promise<Samples> {
    let rows: Samples | undefined;
    for (let row = from; row < to; row = held.to) {
      if (row < held.from || row >= held.to) {
        const wanted = { from: row, to: Math.min(count, row + size, endOf({ from: row, to })) };
        held = { from: 0, to: 0 };
        await fill(wanted, (samples) => (band ??= allocateLike(samples, size * width)));
        held = wanted;
      }
      if (!band) break;
      rows ??= allocateLike(band, (to - from) * width);
      rows.set(
        band.subarray((row - held.from) * width, (Math.min(to, held.to) - held.from) * width),
        (row - from) * width,
      );
    }
    // Thousands of small tables may be read one after another, so none holds on to what it has given in full.
    if (from === 0 && to === count) {
      band = undefined;
      held = { from: 0, to: 0 };
    }
    return rows ?? new Float64Array();
  }

  return (rows) => {
    const reading = turn.then(() => read(rows));
    turn = reading.then(
      () => undefined,
      () => undefined,
    );
    return reading;
  };
}

/** As many as fit, in whole steps, and at least one step. */
const inSteps = (fitting: number, step: number): number => step * Math.max(1, Math.floor(fitting / step));

/** `chunkBytes` is the size of a packed chunk once it is unpacked. A chunk may always hold a row or two. */
export function checkChunk(label: string, chunkBytes: number, rowBytes: number, advice: string): void {
  if (chunkBytes > Math.max(MOST_CHUNK_BYTES, 2 * rowBytes))
    throw new UserError(`${label} is packed in chunks of more than the limit of 16 MiB. ${advice}`);
}

/** Reads whole chunks, so that each is unpacked once if a row of them fits in a band. */
export function byChunks(table: Omit<Table, 'read'> & Required<Pick<Table, 'readPart' | 'chunk'>>): Table {
  const { width, chunk, readPart } = table;
  // A file may have such a table for each trace, and a band for each would cost more than it saves.
  if (table.count === 1 || (width === 1 && Math.max(table.count, chunk.rows) <= PIECE_VALUES))
    return { ...table, read: (rows) => readPart(rows, { from: 0, to: width }) };
  const endOf = ({ to }: Range): number => chunk.rows * Math.ceil(to / chunk.rows);
  const fill: Fill = async (rows, bandLike) => {
    const count = rows.to - rows.from;
    for (const columns of splitRange({ from: 0, to: width }, inSteps(PIECE_VALUES / count, chunk.columns))) {
      const piece = await readPart(rows, columns);
      const band = bandLike(piece);
      const size = columns.to - columns.from;
      for (let row = 0; row < count; row++)
        band.set(piece.subarray(row * size, (row + 1) * size), row * width + columns.from);
      discard(piece);
    }
  };
  return { ...table, read: throughBand(table, rowsPerBand(table), endOf, fill) };
}

/** A reader may take this many values more of each row than it was asked for, to save a read. */
export const MOST_SPARE_VALUES = 2 ** 13;

export function transposed(table: Table): Table {
  const { label, element, unit, files, chunk, count: width, width: count } = table;
  const turned = { name: `${table.name}.T`, label, element, unit, files, count, width };
  if (table.stored) return { ...table.stored, name: turned.name, files };

  const size = rowsPerBand(turned);
  const isReread = !table.readPart || (chunk?.columns ?? 0) > size;
  if (isReread && count * width * element.size > MOST_REREAD_BYTES) {
    const reason = `${label} has a trace in each column, and is text or packed, so it may be at most 2 GiB. Save it row by row, as numpy.ascontiguousarray does.`;
    return { ...refused(turned.name, label, new UserError(reason)), count, width };
  }

  async function readPart(rows: Range, columns: Range): Promise<Samples> {
    if (table.readPart) return table.readPart(rows, columns);
    const samples = await table.read(rows);
    return cropTraces({ samples, count: rows.to - rows.from, width: count }, columns).samples;
  }
  const fill: Fill = async (rows, bandLike) => {
    const length = rows.to - rows.from;
    const valuesRead = table.readPart ? Math.min(count, length + MOST_SPARE_VALUES) : count;
    const step = Math.min(chunk?.rows ?? 1, Math.ceil((16 * PIECE_VALUES) / valuesRead));
    for (const columns of splitRange({ from: 0, to: width }, inSteps(PIECE_VALUES / valuesRead, step))) {
      const piece = await readPart(columns, rows);
      const band = bandLike(piece);
      for (let row = 0; row < length; row++)
        for (let column = columns.from, at = row; column < columns.to; column++, at += length)
          band[row * width + column] = piece[at] as number;
      discard(piece);
    }
  };
  return { ...turned, stored: table, read: throughBand(turned, size, () => count, fill) };
}
