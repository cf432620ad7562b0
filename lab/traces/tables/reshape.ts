// Tables that are made of other tables.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { numbersIn, type Range, splitRange } from '../../../common/range.ts';
import { countWhile } from '../../../common/search.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { cropTraces } from '../../statistics/crop.ts';
import { allocateLike, type Table } from './table.ts';
import { baseOf, type Unit } from './units.ts';

const PIECE_BYTES = 2 ** 24;

/** For a table that keeps only a part of each wide row that it reads, and so must not read many at once. */
export function inPieces(read: Table['read'], width: number, storedRowBytes: number): Table['read'] {
  const most = Math.max(1, Math.floor(PIECE_BYTES / storedRowBytes));
  return async (rows) => {
    if (rows.to - rows.from <= most) return read(rows);
    let all: Samples | undefined;
    for (const part of splitRange(rows, most)) {
      const piece = await read(part);
      all ??= allocateLike(piece, (rows.to - rows.from) * width);
      all.set(piece, (part.from - rows.from) * width);
    }
    return all as Samples;
  };
}

export function firstRowsOf(table: Table, count: number): Table {
  return count >= table.count ? table : { ...table, count, stored: undefined, otherwise: undefined };
}

export function columnsOf(table: Table, { from, to }: Range): Table {
  const { name, label, count, width, element, unit, files } = table;
  if (from >= to || to > width)
    throw new UserError(
      `${label} has ${formatCount(width)} columns, so it has none from ${from} up to ${to}.`,
    );
  const read: Table['read'] = async (rows) =>
    cropTraces({ samples: await table.read(rows), count: rows.to - rows.from, width }, { from, to }).samples;
  return {
    name: `${name}[${from}:${to}]`,
    label,
    count,
    width: to - from,
    element,
    unit,
    files,
    read: inPieces(read, to - from, 8 * width),
  };
}

/** A single column, cut into rows of this width. */
export function folded(column: Table, width = column.count): Table {
  const { name, label, element, unit, files } = column;
  const read: Table['read'] = ({ from, to }) => column.read({ from: from * width, to: to * width });
  return { name, label, element, unit, files, count: column.count / width || 0, width, read };
}

export function inUnit(table: Table, unit: Unit | undefined): Table {
  const { name, label, count, width, element, files, unit: own } = table;
  if (!own || !unit || own.name === unit.name) return table;
  if (own.base !== unit.base)
    throw new UserError(`${label} is in ${own.name}, but the other traces are in ${unit.name}.`);
  const read: Table['read'] = async (rows) =>
    Float64Array.from(await table.read(rows)).map((value) => (value * unit.perBase) / own.perBase);
  return { name, label, count, width, element, files, unit, read };
}

export function unitsAmong(tables: Pick<Table, 'unit'>[]): Unit[] {
  return [...new Map(tables.flatMap(({ unit }) => (unit ? [[unit.name, unit] as const] : []))).values()];
}

/** A read has a cost of its own, most of all in a browser and in HDF5, and reads that are under way together share it. */
const PARTS_AT_ONCE = 16;

/** One below the other. Parts in different units, such as mV and V, are all taken in the base unit. */
export function stacked(name: string, label: string, given: Table[]): Table {
  const [firstUnit, otherUnit] = unitsAmong(given);
  const unit = firstUnit && otherUnit ? baseOf(firstUnit) : firstUnit;
  const parts = given.map((part) => inUnit(part, unit));
  const [first, ...rest] = parts as [Table, ...Table[]];
  const { width, element } = first;
  const odd = rest.find((part) => part.width !== width);
  if (odd)
    throw new UserError(
      `${odd.label} has ${formatCount(odd.width)} values to a trace, but ${first.label} has ${formatCount(width)}.`,
    );
  if (rest.length === 0) return { ...first, name };

  let count = 0;
  const starts = parts.map((part) => (count += part.count) - part.count);
  const isOneType = rest.every((part) => part.element.name === element.name);
  return {
    name,
    label,
    count,
    width,
    unit,
    element: isOneType ? element : { name: 'mixed types', size: 8 },
    files: [...new Set(parts.flatMap(({ files = [] }) => files))],
    async read({ from, to }) {
      let rows: Samples | undefined = isOneType ? undefined : new Float64Array((to - from) * width);
      const firstPart = countWhile(parts.length, (at) => (starts[at] as number) <= from) - 1;
      const endPart = countWhile(parts.length, (at) => (starts[at] as number) < to);
      async function copy(index: number): Promise<void> {
        const part = parts[index] as Table;
        const start = starts[index] as number;
        const own = { from: Math.max(0, from - start), to: Math.min(part.count, to - start) };
        const piece = await part.read(own);
        rows ??= allocateLike(piece, (to - from) * width);
        rows.set(piece, (start + own.from - from) * width);
      }
      for (const some of splitRange({ from: firstPart, to: endPart }, PARTS_AT_ONCE))
        await Promise.all(numbersIn(some).map(copy));
      return rows ?? new Float64Array();
    },
  };
}
