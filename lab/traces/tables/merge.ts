// The tables of several files, side by side.
import { countOf } from '../../../common/format.ts';
import { meaningOf, meaningOfName } from './names.ts';
import { capturesByKind, groupBy, joinCaptures, joinSeries } from './series.ts';
import { baseName } from './source.ts';
import { type Choices, type Contents, ROLES, type Table } from './table.ts';

export interface Opened extends Contents {
  file: string;
  /** Of a file that may be one capture of an oscilloscope: its traces, for each channel. */
  channels?: Table[];
  /** The other files that it takes values from. */
  linked?: string[];
}

/** The only array in `plaintexts.mat` is what the file is called, unless its own name says otherwise. */
function withOrigin({ file, tables }: Opened): Table[] {
  const arrays = tables.filter(({ count, width }) => count * width !== 1);
  return tables.map((table) => {
    const isAlone = arrays.length === 1 && table === arrays[0] && meaningOf(table) === undefined;
    return { ...table, files: [file], ...(isAlone && { isWhole: true, meaning: meaningOfName(file) }) };
  });
}

/** Captures take the place of the first of their files. */
function withCapturesJoined(all: Opened[]): Opened[] {
  const captures = all.flatMap(({ file, channels }) => (channels ? { file, channels } : []));
  let joined = all;
  for (const kind of capturesByKind(captures).filter(({ length }) => length > 1)) {
    const files = new Set(kind.map(({ file }) => file));
    const members = joined.filter(({ file }) => files.has(file));
    const first = members[0] as Opened;
    const { tables, notes } = joinCaptures(kind);
    const together = {
      format: first.format,
      file: first.file,
      tables,
      notes: [...notesOf(members), ...notes],
    };
    joined = joined.flatMap((each) => (each === first ? together : files.has(each.file) ? [] : each));
  }
  return joined;
}

const MOST_REPEATED_NOTES = 3;

/** What many files have in common is said once. */
function notesOf(all: Opened[]): string[] {
  const notes = all.flatMap(({ file, notes: own = [] }) =>
    own.map((text) => ({ text, pattern: text.replaceAll(file, '') })),
  );
  return [...groupBy(notes, ({ pattern }) => pattern).values()].flatMap((alike) =>
    alike.length > MOST_REPEATED_NOTES
      ? `${alike[0]?.text ?? ''} The same goes for ${countOf(alike.length - 1, 'more file')}.`
      : alike.map(({ text }) => text),
  );
}

/** Where two files have a table of one name, all their tables go by their file's name too. */
function withNamesApart(all: Opened[]): Opened[] {
  const owners = groupBy(
    all.flatMap(({ tables }) => tables),
    ({ name }) => name,
  );
  const namesakes = groupBy(all, ({ file }) => baseName(file));
  return all.map((opened) => {
    const { file, tables, choices, guess } = opened;
    if (all.length === 1 || tables.every(({ name }) => owners.get(name)?.length === 1)) return opened;
    const prefix = namesakes.get(baseName(file))?.length === 1 ? baseName(file) : file;
    const renamed = (name: string): string => (name === baseName(file) ? prefix : `${prefix}/${name}`);
    const rechosen = (old: Choices = {}): Choices =>
      Object.fromEntries(ROLES.flatMap((role) => (old[role] ? [[role, renamed(old[role])]] : [])));
    return {
      ...opened,
      tables: tables.map((table) => ({ ...table, name: renamed(table.name), meaning: meaningOf(table) })),
      choices: rechosen(choices),
      guess: guess && { ...guess, choices: rechosen(guess.choices) },
    };
  });
}

export function merged(given: Opened[]): Contents {
  const all = withNamesApart(
    withCapturesJoined(given.map((opened) => ({ ...opened, tables: withOrigin(opened) }))),
  );
  const { tables, notes } = joinSeries(all.flatMap((opened) => opened.tables));
  const [set, otherSet] = all.filter(({ choices }) => choices?.traces);
  const described = otherSet || !tables.some(({ name }) => name === set?.choices?.traces) ? undefined : set;
  const isAlone = all.length === 1;
  return {
    format: [...new Set(all.map(({ format }) => format))].join(' and '),
    tables,
    // Files that are given beside a set say more than its format does.
    choices: isAlone ? described?.choices : { traces: described?.choices?.traces },
    guess: described?.guess ?? (described && !isAlone ? { choices: described.choices ?? {} } : undefined),
    meta: all.find(({ meta }) => meta)?.meta,
    notes: [...notesOf(all), ...notes],
  };
}
