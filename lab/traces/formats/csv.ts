// CSV files as tables: the samples, and beside them whatever else the columns' headings tell apart.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import type { Watch } from '../../core/pace.ts';
import { SEPARATORS } from '../csv/cells.ts';
import { type Column, stemOf, widthOf } from '../csv/columns.ts';
import { findLayout } from '../csv/layout.ts';
import { firstLinesOf, readLines, startOfLine } from '../csv/lines.ts';
import type { DecimalMark } from '../csv/marks.ts';
import { openSheet, type Sheet, type Text } from '../csv/sheet.ts';
import { meaningOf, meaningOfName } from '../tables/names.ts';
import { folded, unitsAmong } from '../tables/reshape.ts';
import { baseName, partOf, type Source } from '../tables/source.ts';
import { type Contents, refused, type Table } from '../tables/table.ts';
import { baseOf, splitUnit } from '../tables/units.ts';

const TIME = /^(time|t|x|x axis|seconds?|[munµ]?s|sample|point)\b/i;
const INDEX = /^(index|id|idx|no|nr|n|number|row|unnamed|trace( (id|no|nr|number|index))?)$/i;

/** More columns than an oscilloscope has channels. */
const MOST_CHANNELS = 8;

const stemAt = ({ heading }: Column): string => stemOf(splitUnit(heading).name);
const nameOf = ({ heading, index }: Column): string => heading || `column ${index + 1}`;

/** Where these columns lie among a row's values. */
function stretchesOf(all: Column[], columns: Column[]): Range[] {
  const starts = new Map<Column, number>();
  all.reduce((start, column) => (starts.set(column, start), start + widthOf([column])), 0);
  const stretches: Range[] = [];
  for (const column of columns) {
    const from = starts.get(column) as number;
    const last = stretches.at(-1);
    if (last?.to === from) last.to += widthOf([column]);
    else stretches.push({ from, to: from + widthOf([column]) });
  }
  return stretches;
}

/** Columns in different units of one kind, such as mV and V, are all taken in the base unit. */
function tableOf(sheet: Sheet, name: string, label: string, columns: Column[]): Table {
  const stretches = stretchesOf(sheet.layout.columns, columns);
  const width = widthOf(columns);
  const shell = { name, label, count: sheet.count, width, element: { name: 'text', size: 8 } };
  const read = (rows: Range): Promise<Float64Array> => sheet.read(rows, stretches);
  const [unit, ...otherUnits] = unitsAmong(columns);
  if (!unit || otherUnits.length === 0) return { ...shell, unit, read };
  if (otherUnits.some(({ base }) => base !== unit.base)) return { ...shell, read };
  if (width !== columns.length)
    return refused(
      name,
      label,
      new UserError(`${label} has thousands of columns in different units. Save them all in one.`),
    );
  const divisors = columns.map((column) => column.unit?.perBase ?? 1);
  return {
    ...shell,
    unit: baseOf(unit),
    read: async (rows) => (await read(rows)).map((value, at) => value / (divisors[at % width] as number)),
  };
}

/** The first column, if it only counts the rows or times them. */
function axisOf({ layout: { columns } }: Sheet): Column | undefined {
  const [first, second] = columns;
  if (!first || !second || first.bytes) return undefined;
  const stem = stemAt(first);
  if (stem !== '' && stem !== stemAt(second) && (TIME.test(stem) || INDEX.test(stem))) return first;
  // Blocks of bytes may well count up in their first.
  const mayBeBytes = widthOf(columns) <= 64 && widthOf(columns) % 8 === 0;
  const isApart = first.heading === '' ? second.heading !== '' || !mayBeBytes : stem !== stemAt(second);
  return first.isSteady && !second.isSteady && isApart ? first : undefined;
}

/** Columns called `pt15` to `pt0` are read by those numbers, wherever they stand. */
function inOrderOfHeadings(family: Column[]): Column[] {
  const numbers = new Map(
    family.map((column) => [
      column,
      Number(/^\p{L}[\p{L}_ [(]*(\d+)[\])]?$/u.exec(splitUnit(column.heading).name)?.[1]),
    ]),
  );
  const areNumbered = family.every((column) => column.span === 1 && !Number.isNaN(numbers.get(column)));
  return areNumbered
    ? family.toSorted((a, b) => (numbers.get(a) as number) - (numbers.get(b) as number))
    : family;
}

/** Columns by what they are called. The samples are the largest family, with all that has no other meaning. */
function familiesOf(columns: Column[]): { bulk: Column[]; others: Map<string, Column[]> } {
  const families = new Map<string, Column[]>();
  for (const column of columns) {
    const name = (column.bytes ?? 0) > 1 ? nameOf(column) : stemAt(column) || (column.bytes ? 'hex' : '');
    if (!families.get(name)?.push(column)) families.set(name, [column]);
  }
  for (const [name, family] of families) families.set(name, inOrderOfHeadings(family));
  const plain = [...families].filter(
    ([name, [first]]) => !first?.bytes && (meaningOfName(name) ?? 'traces') === 'traces',
  );
  const [largest] = plain.toSorted(([, a], [, b]) => b.length - a.length);
  const bulk = largest && largest[1].length >= 4 ? [largest] : plain;
  for (const [name] of bulk) families.delete(name);
  const together = bulk.flatMap(([, family]) => family);
  return { bulk: bulk.length > 1 ? together.sort((a, b) => a.index - b.index) : together, others: families };
}

function notesOn(text: Text, sheet: Sheet, axis: Column | undefined, families: Column[][]): string[] {
  const { columns, separator, mark, skipped } = sheet.layout;
  const written = `${columns.length > 1 ? `${SEPARATORS[separator]} between cells` : 'one column'} and a decimal ${mark}`;
  const left =
    axis &&
    ` Its first column${axis.heading ? `, "${axis.heading}",` : ''} is left out, as it only counts or times the rows.`;
  const reordered = families.filter((family) =>
    family.some(({ index }, at) => index < (family[at - 1]?.index ?? 0)),
  );
  return [
    `${text.name} has ${written}, and its data starts on line ${formatCount(text.linesBefore + skipped + 1)}.${left ?? ''}`,
    ...reordered.map(
      (family) =>
        `In ${text.name}, the columns "${family[0]?.heading ?? ''}" to "${family.at(-1)?.heading ?? ''}" are taken in the order of their numbers.`,
    ),
    ...sheet.notes,
  ];
}

interface Opened extends Contents {
  /** Of a file that may be one capture of an oscilloscope: its traces, for each channel. */
  channels?: Table[];
}

/** `segmentSize` is given for a sequence, whose traces follow one another down a column. */
function contentsOf(text: Text, sheet: Sheet, segmentSize?: number): Opened {
  const name = baseName(text.name);
  const axis = axisOf(sheet);
  const { bulk, others } = familiesOf(sheet.layout.columns.filter((column) => column !== axis));
  const opened = { format: 'CSV', notes: notesOn(text, sheet, axis, [bulk, ...others.values()]) };
  const beside = Array.from(others, ([family, columns]) =>
    tableOf(sheet, family, `"${family}" in ${text.name}`, columns),
  );

  if (bulk.length === 0) {
    const columns = [...others.values()].flat();
    const blocks = columns.filter(({ bytes = 0 }) => bytes > 1);
    const [only, second] = beside;
    const isUnnamed = columns.every(({ heading }) => heading === '');
    if (only && !second)
      return {
        ...opened,
        tables: [{ ...only, isWhole: true, ...(isUnnamed && { name, label: text.name }) }],
      };
    if (blocks.length <= MOST_CHANNELS) return { ...opened, tables: beside };
    const reason = `${text.name} has no columns of numbers: ${formatCount(blocks.length)} of them hold strings of hex, of ${formatCount(blocks[0]?.bytes ?? 0)} bytes each. If each is a sample, save it as one number, such as the count of its ones.`;
    return { ...opened, tables: [{ ...refused(name, text.name, new UserError(reason)), isWhole: true }] };
  }

  const isTimed = axis !== undefined && beside.length === 0 && (TIME.test(stemAt(axis)) || bulk.length <= 4);
  const hasTracesInColumns = isTimed || (bulk.length === 1 && beside.length === 0);
  const channels =
    (hasTracesInColumns || segmentSize !== undefined) && bulk.length <= MOST_CHANNELS
      ? bulk.map((column) =>
          folded(tableOf(sheet, splitUnit(nameOf(column)).name, text.name, [column]), segmentSize),
        )
      : undefined;
  if (channels && segmentSize !== undefined)
    return {
      ...opened,
      channels,
      tables: channels.length > 1 ? channels : channels.map((table) => ({ ...table, name, isWhole: true })),
    };

  // In an out.csv with a column of outputs, or with LeakLab's own headings, the file's name is not about the samples.
  const areSamples =
    stemAt(bulk[0] as Column) === 's' || beside.some((table) => meaningOf(table) === meaningOfName(name));
  const meaning = areSamples && meaningOfName(name) ? 'traces' : undefined;
  return {
    ...opened,
    channels,
    tables: [
      { ...tableOf(sheet, name, text.name, bulk), hasTracesInColumns, isWhole: true, meaning },
      ...beside,
    ],
  };
}

/** LeCroy's second line. A line of headings follows, and then a line with the time of each segment. */
const SEGMENTS = /^"?Segments\W.*SegmentSize/i;

async function openSequence(
  source: Source,
  lines: string[],
  mark: DecimalMark | undefined,
  watch: Watch,
): Promise<Opened> {
  const at = lines.findIndex((line) => SEGMENTS.test(line));
  const [count = 0, size = 0] = (
    /^\W*Segments\W+(\d+)\W+SegmentSize[^\w#]+(\d+)\W*$/i.exec(lines[at] ?? '') ?? []
  )
    .slice(1)
    .map(Number);
  if (count * size === 0)
    throw new UserError(
      `Line ${at + 1} of ${source.name} must give the number of segments, and the samples in each.`,
    );
  const linesBefore = at + 1 + (/^"?Segment\W/i.test(lines[at + 1] ?? '') ? 1 + count : 0);
  const text = { ...partOf(source, await startOfLine(source, linesBefore)), linesBefore };
  const sheet = await openSheet(text, findLayout(await firstLinesOf(text), text.name, mark), watch);
  if (sheet.count !== count * size)
    throw new UserError(
      `${source.name} says that it has ${formatCount(count)} segments of ${formatCount(size)} samples, but it has ${formatCount(sheet.count)} samples in all.`,
    );
  return contentsOf(text, sheet, size);
}

/** Files up to this size are read a second way too, where their first row may be a header or data. */
const MOST_BYTES_READ_TWICE = 2 ** 24;

export async function openCsv(source: Source, mark: DecimalMark | undefined, watch: Watch): Promise<Opened> {
  const top = await readLines(source, 0, 256);
  if (top.some((line) => SEGMENTS.test(line))) return openSequence(source, top, mark, watch);
  const text = { ...source, linesBefore: 0 };
  const layout = findLayout(await firstLinesOf(source), source.name, mark);
  const contents = contentsOf(text, await openSheet(text, layout, watch));
  const [main, ...rest] = contents.tables;
  if (!main || !layout.isHeaderNumbered || source.size > MOST_BYTES_READ_TWICE) return contents;
  const headless = await openSheet(text, { ...layout, skipped: layout.skipped - 1 }, {});
  return { ...contents, tables: [{ ...main, otherwise: contentsOf(text, headless).tables[0] }, ...rest] };
}
