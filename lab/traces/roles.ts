// Which of a file's tables are the traces, the inputs and so on: as the user says, or by their names, or in order.
import { UserError } from '../../common/errors.ts';
import { transposed } from './tables/band.ts';
import { meaningOf, readName } from './tables/names.ts';
import { columnsOf } from './tables/reshape.ts';
import { baseName } from './tables/source.ts';
import {
  type Choices,
  type Contents,
  listSome,
  type Role,
  ROLES,
  shapeOf,
  type Table,
} from './tables/table.ts';

const LOOSE_ORDER = ['traces', 'inputs', 'outputs'] as const;

export function listTables(tables: Table[]): string {
  const described = tables.map((table) => `${table.name} (${table.refusal ? 'unreadable' : shapeOf(table)})`);
  return listSome(described, 20);
}

export function parseChoices(texts: string[]): Choices {
  return Object.fromEntries(
    texts.map((text) => {
      const [, role = '', name = ''] = /^\s*(\w+)\s*=\s*(.+?)\s*$/s.exec(text) ?? [];
      if (ROLES.some((each) => each === role)) return [role, name];
      throw new UserError(`"${text}" must be ROLE=TABLE, where the role is one of ${ROLES.join(', ')}.`);
    }),
  );
}

/** A file that is one table may also be chosen by the path that it was given by. */
function isCalled({ name, isWhole, files = [] }: Table, choice: string): boolean {
  return (
    name === choice ||
    `/${name}` === choice ||
    (isWhole === true && files.length === 1 && files[0] === choice)
  );
}

/** Whether the choice is of this table, or of a part of it. */
export function isChosenBy(table: Table, choice: string | undefined): boolean {
  if (choice === undefined) return false;
  const whole = choice.replace(/(\.T|\[\d*:\d*\])$/, '');
  return isCalled(table, choice) || (whole !== choice && isChosenBy(table, whole));
}

export function findTable(tables: Table[], choice: string): Table {
  const exact = tables.find((table) => isCalled(table, choice));
  if (exact) return exact;
  if (choice.endsWith('.T')) return transposed(findTable(tables, choice.slice(0, -2)));
  const [, name, from, to] = /^(.*)\[(\d*):(\d*)\]$/s.exec(choice) ?? [];
  if (name === undefined)
    throw new UserError(`There is no table "${choice}". There are ${listTables(tables)}.`);
  const table = findTable(tables, name);
  return columnsOf(table, { from: Number(from), to: to ? Number(to) : table.width });
}

function bestBy(tables: Table[], score: (table: Table) => number): Table[] {
  const most = tables.reduce((best, table) => Math.max(best, score(table)), -Infinity);
  return tables.filter((table) => score(table) === most);
}

/** In a file with several sets, a table belongs to the traces whose path is most like its own. */
function nearest(tables: Table[], traces = ''): Table[] {
  return bestBy(tables, ({ name }) =>
    name.split('/').findIndex((part, depth) => part !== traces.split('/')[depth]),
  );
}

/** A lone number, such as `num_traces`, is a setting. */
const isSetting = ({ name, count, width, isWhole }: Table): boolean =>
  count * width === 1 && !isWhole && !ROLES.some((role) => role === name);

function namedFor(role: Role, tables: Table[], traces: string | undefined): Table[] {
  const named = tables.filter((table) => meaningOf(table) === role && !isSetting(table));
  return bestBy(nearest(named, traces), ({ name }) =>
    baseName(name) === role ? 2 : Number(readName(name)?.isAtEnd ?? 0),
  );
}

export interface Assignment {
  choices: Choices;
  /** For a role that is left open because several tables have its name. */
  rivals: Partial<Record<Role, Table[]>>;
  /** On each role that neither the user nor a name gave. */
  notes: string[];
}

/** A table whose name says what it is never gets another role, unless the user gives it one. */
export function assignRoles({ tables, choices: known, guess }: Contents, given: Choices = {}): Assignment {
  const choices: Choices = Object.fromEntries(ROLES.map((role) => [role, given[role] ?? known?.[role]]));
  const rivals: Assignment['rivals'] = {};
  const isOpen = (role: Role): boolean => choices[role] === undefined && !rivals[role];
  const free = (): Table[] =>
    tables.filter((table) => !ROLES.some((role) => isChosenBy(table, choices[role])));

  for (const role of ROLES.filter(isOpen)) {
    const named = namedFor(role, free(), choices.traces);
    if (named.length > 1) rivals[role] = named;
    else choices[role] = named[0]?.name;
  }

  const taken = [];
  for (const role of LOOSE_ORDER.filter(isOpen)) {
    const unnamed = free().filter((table) => {
      const meaning = meaningOf(table);
      return meaning === undefined ? !isSetting(table) : meaning === 'other' && role !== 'traces';
    });
    // Where a file of several channels comes first, a loose file after it is not the traces.
    const [first, second] = unnamed;
    const table =
      role === 'traces'
        ? first?.isWhole || !second
          ? first
          : undefined
        : unnamed.find(({ isWhole }) => isWhole);
    if (!table) break;
    choices[role] = table.name;
    taken.push(`${table.name} ${taken.length === 0 ? 'is taken ' : ''}for the ${role}`);
  }
  const notes =
    taken.length > 0 && tables.length > 1 ? [`As no name says otherwise, ${taken.join(', and ')}.`] : [];

  const guessed = ROLES.filter(
    (role) => isOpen(role) && guess?.choices[role] && !Object.values(choices).includes(guess.choices[role]),
  );
  for (const role of guessed) choices[role] = guess?.choices[role];
  return { choices, rivals, notes: guess?.note && guessed.length > 0 ? [...notes, guess.note] : notes };
}
