// A class list, as a spreadsheet saves it or as it is pasted from one.
import Papa from 'papaparse';
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import { baseName, kindOf, readText, type Source } from '../../traces/tables/source.ts';

export const MOST_STUDENTS = 1000;
export const MOST_NAME_LENGTH = 200;
const MOST_LIST_BYTES = 2 ** 21;
const MOST_TITLE_ROWS = 30;

export interface Student {
  /** What the student's keys derive from: an ID, or else an email address, or else the name. */
  id: string;
  name: string;
}

export interface ClassList {
  students: Student[];
  /** How it was read, for the lecturer to check. */
  understood: string;
  /** What was in it and is not in `students`. */
  leftOut: string[];
}

/** A heading, but as likely a title or a word in a cell. */
const VAGUE = /^(students?|participants?|candidates?)$/i;

const FIRST = '((first|given|fore)(names?)?|vorname|prénom|nombre)';
const LAST = '((last|family|sur)(names?)?|nachname|nom|apellidos?)';

/** Headings in lower case, with only their letters, and "no" for "#". Within a column's list, the earlier is preferred. */
const HEADINGS = {
  id: [
    /^(student|candidate|matric(ulation)?|registration|roll|sisuser|university)(id|n[or]|num(ber)?)(number|no)?$/,
    /^(id(number|no)?|orgdefinedid|matrikel(nummer|nr))$/,
    /^(user(name|id)|(sis)?login(id)?|netid|identifier)$/,
    /^uid$/,
  ],
  email: [/^(student)?e?mail(address|adresse)?$/],
  name: [
    /^((full|student|display)s?)?names?$/,
    new RegExp(`^((${LAST}|name)(and)?${FIRST}|${FIRST}(and)?${LAST})$`),
    /^(preferred|chosen|legal|sortable|candidate|participant)(full)?names?$/,
    VAGUE,
  ],
  first: [new RegExp(`^${FIRST}$`), new RegExp(`^(preferred|legal|student)${FIRST}$`)],
  last: [new RegExp(`^${LAST}$`), new RegExp(`^(preferred|legal|student)${LAST}$`)],
};
type Column = keyof typeof HEADINGS;

/** Commas come after tabs, so that a single column keeps a name such as "Surname, Forename" whole. */
const DELIMITERS = ['\t', ';', ',', '|'];

const tidy = (cell: string): string =>
  cell
    .normalize('NFC')
    .replace(/[\u200b\ufeff\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^="(.*)"$|^'(\d+)$/, '$1$2');

/** A spreadsheet takes an ID for a number, and may write it as 20,210,001 or 20210001.0. */
export function plainId(id: string): string {
  const [, grouped] = /^([1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:[.,]00?)?$/.exec(id) ?? [];
  return grouped?.replace(/\D/g, '') ?? id.replace(/^(\d+)[.,]0+$/, '$1');
}

/** The same student, however the list capitalises them. */
export const identityOf = (id: string): string => id.toLowerCase();

export const labelOf = ({ id, name }: Student): string => (id === name ? name : `${name} (${id})`);

const filledIn = (row: string[]): number => row.filter(Boolean).length;

function columnsIn(row: string[]): Map<Column, number> {
  const headings = row.map((cell) =>
    cell
      .toLowerCase()
      .replace(/\(.*\)|[^\p{L}\d#]/gu, '')
      .replace(/^#|#$/, 'no'),
  );
  // By itself, "Student (visiting)" is a student.
  if (filledIn(row) === 1 && VAGUE.test(headings.join('')) && row.join('').includes('(')) return new Map();
  return new Map(
    Object.entries(HEADINGS).flatMap(([column, patterns]): [Column, number][] => {
      const places = patterns.map((pattern) => headings.findIndex((heading) => pattern.test(heading)));
      const place = places.find((each) => each >= 0);
      return place === undefined ? [] : [[column as Column, place]];
    }),
  );
}

interface Layout {
  rows: string[][];
  /** Of the headings; or -1. */
  top: number;
  columns: Map<Column, number>;
  /** Where a quotation mark is never closed. */
  brokenRow?: number;
}

const weightOf = ({ row, columns }: { row: string[]; columns: Layout['columns'] }): number =>
  columns.size - (VAGUE.test(row[columns.get('name') ?? -1] ?? '') ? 0.5 : 0);

/** The comma of "Surname, Forename". No spreadsheet puts a space after its own, and no name goes on with a digit or an @. */
const COMMA_IN_A_NAME = /, +(?=[^\d@\r\n]{1,200}$)/gm;

function parse(text: string, delimiter: string): Pick<Layout, 'rows' | 'brokenRow'> {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n' });
  const brokenRow = errors.find(({ code }) => code === 'MissingQuotes')?.row;
  return { rows: data.map((row) => row.map(tidy)), brokenRow };
}

/** The delimiter and the row with the most known headings; and of those, the widest. */
function layoutOf(text: string, what: string): Layout {
  const [best] = DELIMITERS.map((delimiter) => parse(text, delimiter))
    .flatMap((table) =>
      table.rows
        .slice(0, MOST_TITLE_ROWS)
        .map((row, top) => ({ ...table, row, top, columns: columnsIn(row) })),
    )
    .sort(
      (a, b) => weightOf(b) - weightOf(a) || filledIn(b.row) - filledIn(a.row) || b.row.length - a.row.length,
    );
  const joined = text.replace(COMMA_IN_A_NAME, ' ');
  const hasColumns = DELIMITERS.some((each) => parse(joined, each).rows.some((row) => filledIn(row) > 1));
  // A vague word that is only a part of a name is no heading.
  if (best && best.columns.size > 0 && (hasColumns || filledIn(best.row) === 1 || weightOf(best) >= 1))
    return best;
  if (hasColumns)
    throw new UserError(
      `${what} has no headings that say which column is which. Put a row above the students, with "Name" (or "First name" and "Surname") and, if there is one, "ID" or "Email".`,
    );
  const { rows, brokenRow } = parse(text, '\t');
  return { rows: rows.map((row) => [row.join('')]), brokenRow, top: -1, columns: new Map([['name', 0]]) };
}

/** A total, a remark, or the heading of a single column under its title. */
function isAside(row: string[]): boolean {
  const filled = row.filter(Boolean);
  if (filled.length === 1 && columnsIn(filled).size > 0) return true;
  return /^((grand |sub)?totals?:?|points possible|# .*)$/i.test(filled[0] ?? '');
}

/** Why a student cannot be in a class as they are given, if so. */
function problemWith({ id, name }: Student): string | undefined {
  if (Math.max(id.length, name.length) > MOST_NAME_LENGTH)
    return `a name or an ID may have at most ${MOST_NAME_LENGTH} characters.`;
  if (/^\d([.,]\d+)?e\+\d+$/i.test(id))
    return `the spreadsheet has rounded an ID to ${id}. Format that column as text, and save it again.`;
  return undefined;
}

/** One who is typed in. Either of the two will do. */
export function studentOf(givenName: string, givenId: string): Student {
  const name = tidy(givenName);
  const id = plainId(tidy(givenId)) || name;
  const problem = id ? problemWith({ id, name }) : 'give a name, an ID or both.';
  if (problem) throw new UserError(`That student cannot be added: ${problem}`);
  return { id, name: name || id };
}

interface Line {
  row: string[];
  at: string;
}

/** The rows that are students; and the titles, totals and remarks. */
function linesOf({ rows, top }: Layout): { entries: Line[]; asides: Line[] } {
  const entries: Line[] = [];
  const asides: Line[] = [];
  const headings = rows[top]?.join();
  for (const [index, row] of rows.entries()) {
    if (filledIn(row) === 0 || row.join() === headings || (index === 0 && row[0]?.startsWith('sep=')))
      continue;
    (index < top || isAside(row) ? asides : entries).push({ row, at: `row ${index + 1}` });
  }
  return { entries, asides };
}

function studentsIn(
  { rows, top, columns }: Layout,
  entries: Line[],
  what: string,
): { students: Student[]; used: Column[] } {
  const headings = rows[top] ?? [];
  const cell = (row: string[], column: Column): string => row[columns.get(column) ?? -1] ?? '';
  if (entries.length > MOST_STUDENTS)
    throw new UserError(
      `${what} has more than the limit of ${formatCount(MOST_STUDENTS)} students. Split it.`,
    );

  const isUsed = (column: Column): boolean => entries.some(({ row }) => cell(row, column));
  const idColumn = (['id', 'email'] as const).find(isUsed);
  const parts = (['first', 'last'] as const).filter(isUsed);
  // Beside "First name" or "Surname" alone, "Name" is the other half.
  const nameColumns = parts.length === 2 ? parts : (['first', 'name', 'last'] as const).filter(isUsed);
  const seen = new Map<string, string>();
  const students = entries.map(({ row, at }) => {
    const name = tidy(nameColumns.map((column) => cell(row, column)).join(' '));
    const id = idColumn ? plainId(cell(row, idColumn)) : name;
    const refuse = (problem: string): never => {
      throw new UserError(`${what}, ${at}: ${problem}`);
    };
    const problem = problemWith({ id, name });
    if (problem) refuse(problem);
    if (row.slice(Math.max(1, headings.length)).some(Boolean))
      refuse('it has more cells than there are headings. A name with a comma in it needs quotation marks.');
    if (!id)
      refuse(
        `"${name || (row.find(Boolean) ?? '').slice(0, 60)}" has no ${idColumn === 'id' ? 'ID' : (idColumn ?? 'name')}. Give it one, or delete the row.`,
      );
    if (!name && nameColumns.length > 0) refuse(`"${id}" has no name. Give it one, or delete the row.`);
    const earlier = seen.get(identityOf(id));
    if (earlier)
      refuse(
        `"${id}" is also in ${earlier}. ${idColumn ? 'Delete one of them.' : 'Add a column "ID" to tell them apart.'}`,
      );
    seen.set(identityOf(id), at);
    return { id, name: name || id };
  });
  return { students, used: [...nameColumns, ...(idColumn ? [idColumn] : [])] };
}

const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

const MOST_LISTED = 30;

function listed(items: string[]): string {
  const more = items.length > MOST_LISTED ? `, and ${formatCount(items.length - MOST_LISTED)} more` : '';
  return items.slice(0, MOST_LISTED).join(', ') + more;
}

export function parseClassList(text: string, what = 'The class list'): ClassList {
  if (text.length > MOST_LIST_BYTES) throw new UserError(`${what} is larger than the limit of 2 MiB.`);
  const layout = layoutOf(text, what);
  if (layout.brokenRow !== undefined)
    throw new UserError(`${what}, row ${layout.brokenRow + 1}: a quotation mark is never closed.`);
  const { entries, asides } = linesOf(layout);
  const { students, used } = studentsIn(layout, entries, what);
  if (students.length === 0) throw new UserError(`${what} has no students in it.`);

  const headings = layout.rows[layout.top] ?? [];
  const places = used.map((column) => layout.columns.get(column));
  const source = places.map((place) => quoted(headings[place ?? 0] ?? '')).join(', ');
  const how = layout.top < 0 ? 'one to a line, since there is no heading' : `from ${source}`;
  const unused = headings.flatMap((heading, place) => {
    if (places.includes(place) || !entries.some(({ row }) => row[place])) return [];
    return heading ? quoted(heading) : `column ${place + 1}`;
  });
  const skipped = asides.map(({ row, at }) => `${at} (${quoted(row.filter(Boolean).join(' '))})`);

  const leftOut = [];
  if (unused.length > 0) leftOut.push(`Columns not used: ${listed(unused)}.`);
  if (unused.length > 0 && used.every((column) => column === 'id' || column === 'email'))
    leftOut.push('No student has a name. If one of those columns holds the names, call it "Name".');
  if (skipped.length > 0) leftOut.push(`Not taken for students: ${listed(skipped)}.`);
  return { students, understood: `${countOf(students.length, 'student')}, ${how}.`, leftOut };
}

export async function readClassList(source: Source): Promise<ClassList> {
  const name = baseName(source.name);
  const kind = await kindOf(source);
  const advice = 'In the spreadsheet, save it as "CSV UTF-8".';
  if (source.size > MOST_LIST_BYTES) throw new UserError(`${name} is larger than the limit of 2 MiB.`);
  if (kind === 'empty') throw new UserError(`${name} is empty.`);
  // A list may well begin with a name such as <b>.
  const isText = kind === 'text' || (kind === 'a web page or XML' && /\.(csv|tsv|txt)$/i.test(name));
  if (!isText)
    throw new UserError(`${name} is ${/\.(xlsx|ods|numbers)$/i.test(name) ? 'a workbook' : kind}. ${advice}`);
  const text = await readText(source);
  if (text.includes('\ufffd'))
    throw new UserError(`${name} is not UTF-8, so its names would be garbled. ${advice}`);
  return parseClassList(text, name);
}
