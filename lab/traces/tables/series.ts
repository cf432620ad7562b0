// Sets that have a file, or an array, for each trace.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { compareNames, meaningOf, meaningOfName } from './names.ts';
import { folded, stacked, unitsAmong } from './reshape.ts';
import { baseName } from './source.ts';
import { type Contents, refused, type Table } from './table.ts';

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function stackedOrRefused(name: string, label: string, parts: Table[]): Table {
  const files = [...new Set(parts.flatMap((part) => part.files ?? []))];
  try {
    return { ...stacked(name, label, parts), files };
  } catch (error) {
    return { ...refused(name, label, error), files };
  }
}

/** Fewer than this, as in `arr_0` to `arr_2`, are a series only if their name says of what. */
const LEAST_UNNAMED_SERIES = 4;

/** The names must differ only in numbers. The one that varies the most counts the traces, and becomes a star. */
function seriesAmong(alike: Table[]): Map<string, Table[]> {
  const numbersOf = ({ name }: Table): string[] => name.match(/\d+/g) ?? [];
  const varieties = numbersOf(alike[0] as Table).map(
    (_, place) => new Set(alike.map((table) => numbersOf(table)[place])).size,
  );
  const counting = varieties.lastIndexOf(Math.max(...varieties));
  return groupBy(alike, ({ name }) => {
    let place = 0;
    return name.replace(/\d+/g, (number) => (place++ === counting ? '*' : number));
  });
}

/** Flat arrays whose names differ only in a number are the rows of one table, in the order of that number. */
export function joinSeries(tables: Table[]): Pick<Required<Contents>, 'tables' | 'notes'> {
  const flat = tables.filter(({ count, width, refusal }) => !refusal && (count === 1 || width === 1));
  const joined = new Map<Table, Table>();
  const notes = [];
  for (const alike of groupBy(flat, ({ name }) => name.replace(/\d+/g, '0')).values()) {
    for (const [name, members] of seriesAmong(alike)) {
      const [first, ...rest] = members.sort((a, b) => compareNames(a.name, b.name)) as [Table, ...Table[]];
      const meaning = meaningOf(first);
      if (members.length < (meaning ? 2 : LEAST_UNNAMED_SERIES)) continue;
      const rows = members.map((table) => (table.count === 1 ? table : folded(table)));
      const table = { ...stackedOrRefused(name, name, rows), meaning, isWhole: first.isWhole };
      for (const member of members) joined.set(member, table);
      notes.push(
        `${name} has a row for each of ${formatCount(members.length)} arrays, from ${first.name} to ${rest.at(-1)?.name ?? ''}.`,
      );
    }
  }
  return { tables: [...new Set(tables.map((table) => joined.get(table) ?? table))], notes };
}

/** One file that an oscilloscope saved. */
export interface Capture {
  file: string;
  /** Each has a row for each segment. */
  channels: Table[];
}

/** An oscilloscope that saves each channel apart names the files as in `C2--Trace--00017` or `F0017CH2`. */
function channelInName(file: string): string | undefined {
  const name = baseName(file).replace(/\.\w+$/, '');
  return /\d\D+\d/.test(name) ? /(^c|ch)\d(?!\d)/i.exec(name)?.[0].toUpperCase() : undefined;
}

function tablesOfCaptures(captures: Capture[]): Table[] {
  const areApart = new Set(captures.map(({ file }) => channelInName(file))).size > 1;
  const parts = captures.flatMap(({ file, channels }) =>
    channels.map((table) => ({
      ...table,
      name: (areApart && channels.length === 1 && channelInName(file)) || table.name,
      files: [file],
    })),
  );
  const byName = groupBy(parts, ({ name }) => name);
  // A heading that differs in each file, as in "Trace 17", names the capture and no channel.
  const isOneChannel =
    !areApart && parts.length === captures.length && (byName.size === 1 || byName.size === parts.length);
  const channels = isOneChannel ? [[parts[0]?.name ?? '', parts] as const] : [...byName];
  return channels.map(([name, own]) => {
    const label = `"${name}" in the captures`;
    const files = new Set(own.map(({ files: [file] }) => file));
    const lacking = areApart ? undefined : captures.find(({ file }) => !files.has(file));
    const table = lacking
      ? refused(
          name,
          label,
          new UserError(`${lacking.file} has no channel "${name}", as ${own[0]?.files[0] ?? ''} has.`),
        )
      : stackedOrRefused(name, label, own);
    return { ...table, files: captures.map(({ file }) => file), isWhole: channels.length === 1 };
  });
}

/** What the files' names say that they hold, unless that is traces. */
const kindOfCapture = ({ file }: Capture): string =>
  (meaningOfName(file) ?? 'traces').replace('other', 'traces');

/** Together, captures are one set, with a table for each channel. */
export function joinCaptures(given: Capture[]): Pick<Required<Contents>, 'tables' | 'notes'> {
  const captures = given.toSorted((a, b) => compareNames(a.file, b.file));
  const first = captures[0]?.file ?? '';
  const notes = [
    `The ${formatCount(captures.length)} captures are taken in the order of their names, from ${first}.`,
  ];
  const tables = tablesOfCaptures(captures).map((table) => ({
    ...table,
    meaning: table.isWhole ? meaningOfName(first) : undefined,
  }));
  for (const { name, unit, isWhole } of tables) {
    const units = unitsAmong(
      captures.flatMap(({ channels }) => channels.filter((channel) => isWhole || channel.name === name)),
    );
    if (unit && units.length > 1)
      notes.push(
        `"${name}" is in ${units.map((each) => each.name).join(' in some, and in ')} in others. All are taken in ${unit.name}.`,
      );
  }
  return { tables, notes };
}

export function capturesByKind(captures: Capture[]): Capture[][] {
  return [...groupBy(captures, kindOfCapture).values()];
}
