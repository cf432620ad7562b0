// CSV files as tables: the samples, and beside them whatever else the columns' headings tell apart.
import { formatCount } from '../../../emulator/errors.ts';
import type { Watch } from '../../attacker/pace.ts';
import { type DecimalMark, SEPARATORS } from '../csv/cells.ts';
import type { Column } from '../csv/layout.ts';
import { openSheet, type Sheet, widthOf } from '../csv/sheet.ts';
import { roleByName } from '../roles.ts';
import { baseName, type Source } from '../source.ts';
import { type Contents, stacked, type Table, transposed } from '../table.ts';

const TIME = /^(time|t|x|x axis|seconds?|[munµ]?s|sample|point)\b/i;
const INDEX = /^(index|id|idx|no|nr|n|number|row|unnamed|trace( (id|no|nr|number|index))?)$/i;

/** A heading less its numbers and its unit: "pt_12" and "pt_13" belong together. */
const stemOf = ({ heading }: Column): string =>
  heading
    .replace(/\(.*\)|\d+([.,]\d+)?(e[-+]?\d+)?/gi, '')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();

function tableOf({ layout, table }: Sheet, name: string, label: string, columns: Column[]): Table {
  const starts = new Map<Column, number>();
  layout.columns.reduce((start, column) => (starts.set(column, start), start + widthOf([column])), 0);
  const places = columns.flatMap((column) =>
    Array.from({ length: widthOf([column]) }, (_, at) => (starts.get(column) ?? 0) + at),
  );
  return {
    ...{ ...table, name, label, width: places.length },
    async read(range) {
      const [all, rows] = [
        await table.read(range),
        new Float64Array((range.to - range.from) * places.length),
      ];
      for (let start = 0, filled = 0; start < all.length; start += table.width)
        for (const place of places) rows[filled++] = all[start + place] ?? 0;
      return rows;
    },
  };
}

/** The first column, if it only counts the rows or times them. */
function axisOf({ layout: { columns }, table }: Sheet): Column | undefined {
  const [first, second] = columns;
  if (!first || !second || first.bytes) return undefined;
  const stem = stemOf(first);
  if (stem !== '' && stem !== stemOf(second) && (TIME.test(stem) || INDEX.test(stem))) return first;
  // Blocks of bytes may well count up in their first.
  const mayBeBytes = table.width <= 64 && table.width % 8 === 0;
  const isApart = first.heading === '' ? second.heading !== '' || !mayBeBytes : stem !== stemOf(second);
  return first.isSteady && !second.isSteady && isApart ? first : undefined;
}

/** Columns by what they are called. The samples are the largest family, with all that has no other meaning. */
function familiesOf(columns: Column[]): { bulk: Column[]; others: Map<string, Column[]> } {
  const families = new Map<string, Column[]>();
  for (const column of columns) {
    const isBlock = (column.bytes ?? 0) > 1;
    const name = isBlock
      ? column.heading || `column ${column.index + 1}`
      : stemOf(column) || (column.bytes ? 'hex' : '');
    const family = families.get(name) ?? [];
    families.set(name, family);
    family.push(column);
  }
  const plain = [...families].filter(
    ([name, [first]]) => !first?.bytes && (roleByName(name) ?? 'traces') === 'traces',
  );
  const [largest] = plain.toSorted(([, a], [, b]) => b.length - a.length);
  const bulk = largest && largest[1].length >= 4 ? [largest] : plain;
  for (const [name] of bulk) families.delete(name);
  return { bulk: bulk.flatMap(([, family]) => family).sort((a, b) => a.index - b.index), others: families };
}

interface Opened extends Contents {
  /** Of a file that is one capture of an oscilloscope: a trace for each channel. */
  channels?: Table[];
}

function contentsOf(source: Source, sheet: Sheet): Opened {
  const { columns, separator, mark, skipped } = sheet.layout;
  const axis = axisOf(sheet);
  const { bulk, others } = familiesOf(columns.filter((column) => column !== axis));
  const beside = Array.from(others, ([name, family]) =>
    tableOf(sheet, name, `"${name}" in ${source.name}`, family),
  );
  const isTimed = axis !== undefined && beside.length === 0 && (TIME.test(stemOf(axis)) || bulk.length <= 4);
  const hasTracesInColumns = isTimed || (bulk.length === 1 && beside.length === 0);
  const whole =
    bulk.length > 0
      ? [{ ...tableOf(sheet, baseName(source.name), source.name, bulk), hasTracesInColumns }]
      : [];
  const [main, ...rest] = [...whole, ...beside] as [Table, ...Table[]];

  const written = `${columns.length > 1 ? `${SEPARATORS[separator]} between cells` : 'one column'} and a decimal ${mark}`;
  const left =
    axis &&
    ` Its first column${axis.heading ? `, "${axis.heading}",` : ''} is left out, as it only counts or times the rows.`;
  const channelOf = (column: Column): Table => {
    const name = column.heading || `column ${column.index + 1}`;
    return { ...transposed(tableOf(sheet, name, source.name, [column])), name };
  };
  return {
    format: 'CSV',
    tables: [{ ...main, isWhole: whole.length > 0 || rest.length === 0 }, ...rest],
    notes: [
      `${source.name} has ${written}, and its data starts on line ${formatCount(skipped + 1)}.${left ?? ''}`,
    ],
    channels:
      hasTracesInColumns && bulk.length <= 8 && roleByName(source.name) !== 'groups'
        ? bulk.map(channelOf)
        : undefined,
  };
}

/** Files up to this size are read a second way too, where their first row may be a header or data. */
const MOST_BYTES_READ_TWICE = 2 ** 24;

export async function openCsv(source: Source, mark: DecimalMark | undefined, watch: Watch): Promise<Opened> {
  const sheet = await openSheet(source, mark, watch);
  const contents = contentsOf(source, sheet);
  const [main, ...rest] = contents.tables;
  if (!main || !sheet.layout.isHeaderNumbered || source.size > MOST_BYTES_READ_TWICE) return contents;
  const headless = await openSheet(source, mark, {}, (layout) => ({
    ...layout,
    skipped: layout.skipped - 1,
  }));
  return { ...contents, tables: [{ ...main, otherwise: contentsOf(source, headless).tables[0] }, ...rest] };
}

/** An oscilloscope saves each capture as a file. Together they are one set, with a table for each channel. */
export function joinCaptures(opened: Opened[]): Contents[] {
  const captures = opened
    .filter(({ channels }) => channels)
    .sort((a, b) =>
      (a.tables[0]?.label ?? '').localeCompare(b.tables[0]?.label ?? '', 'en', { numeric: true }),
    );
  const [first] = captures;
  if (!first?.channels || captures.length < 2) return opened;
  const tables = first.channels.map(({ name }, channel) => ({
    ...stacked(
      name,
      `"${name}" in the captures`,
      captures.flatMap(({ channels }) => channels?.[channel] ?? []),
    ),
    isWhole: first.channels?.length === 1,
  }));
  const order = `The ${formatCount(captures.length)} captures are taken in the order of their names, from ${first.tables[0]?.label ?? ''}.`;
  return [
    { format: 'CSV', tables, notes: [...(first.notes ?? []), order] },
    ...opened.filter(({ channels }) => !channels),
  ];
}
