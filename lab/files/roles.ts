// Which of a file's tables are the traces, the inputs and so on: as the user says, or by their names, or in order.
import { UserError } from '../../emulator/errors.ts';
import { baseName } from './source.ts';
import {
  type Choices,
  columnsOf,
  type Contents,
  type Role,
  ROLES,
  shapeOf,
  type Table,
  transposed,
} from './table.ts';

/** How a name ends. */
const NAMES: Record<Role, RegExp> = {
  traces: /(traces?|waves?|waveforms?|samples|power|leakages?)$/,
  inputs: /(inputs?|text ?ins?|plain ?texts?|\bplains?|\bpts?|\bptxts?|messages?|^in)$/,
  outputs: /(outputs?|text ?outs?|cipher ?texts?|\bciphers?|\bcts?|\bctxts?|^out)$/,
  groups: /(groups?|tvla set index)$/,
  lengths: /^lengths$/,
  keys: /(keys?|key ?list)$/,
};

const LOOSE_ORDER = ['traces', 'inputs', 'outputs'] as const;

export function roleByName(name: string): Role | undefined {
  const words = baseName(name)
    .replace(/\.[a-z]{2,4}$/i, '')
    .toLowerCase()
    .replace(/[\W_]+/g, ' ')
    .replace(/ (array|hex|bytes?)\s*$/, '')
    .trim();
  return ROLES.find((role) => NAMES[role].test(words));
}

export function listTables(tables: Table[]): string {
  const listed = tables
    .slice(0, 20)
    .map((table) => `${table.name} (${table.refusal ? 'unreadable' : shapeOf(table)})`);
  return listed.join(', ') + (tables.length > listed.length ? ' and more' : '');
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

export function findTable(tables: Table[], choice: string): Table {
  const exact = tables.find(({ name }) => name === choice || `/${name}` === choice);
  if (exact) return { ...exact, isWhole: undefined };
  if (choice.endsWith('.T')) return transposed(findTable(tables, choice.slice(0, -2)));
  const [, name, from, to] = /^(.*)\[(\d*):(\d*)\]$/s.exec(choice) ?? [];
  if (name === undefined)
    throw new UserError(`There is no table "${choice}". There are ${listTables(tables)}.`);
  const table = findTable(tables, name);
  return columnsOf(table, { from: Number(from), to: to ? Number(to) : table.width });
}

/** In an HDF5 file with several sets, a table belongs to the traces whose path is most like its own. */
function nearest(candidates: Table[], traces = ''): Table[] {
  const shared = ({ name }: Table): number =>
    name.split('/').findIndex((part, depth) => part !== traces.split('/')[depth]);
  const most = Math.max(...candidates.map(shared));
  return candidates.filter((table) => shared(table) === most);
}

/** A role that two tables could have is left open. */
export function suggestChoices({ tables, choices: known }: Contents, given: Choices = {}): Choices {
  const choices: Choices = Object.fromEntries(ROLES.map((role) => [role, given[role] ?? known?.[role]]));
  const isFree = ({ name }: Table): boolean => !Object.values(choices).includes(name);
  const hasNamedTraces =
    choices.traces !== undefined || tables.some(({ name }) => roleByName(name) === 'traces');
  // The first of some loose files is the traces, even if it is called output.npy.
  const [first, second] = tables.filter(({ refusal }) => !refusal);
  if (!hasNamedTraces)
    choices.traces = (tables.find(({ isWhole }) => isWhole) ?? (second ? undefined : first))?.name;

  for (const role of ROLES) {
    const named = nearest(
      tables.filter((table) => isFree(table) && roleByName(table.name) === role),
      choices.traces,
    );
    const [only, second] = named.some(({ name }) => name === role)
      ? named.filter(({ name }) => name === role)
      : named;
    if (!second || only?.isWhole) choices[role] ??= only?.name;
  }
  for (const role of LOOSE_ORDER)
    choices[role] ??= tables.find(
      (table) => table.isWhole && isFree(table) && roleByName(table.name) !== 'keys',
    )?.name;
  return choices;
}
