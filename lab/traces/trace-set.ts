// A file's tables in their roles, with a row of each for each trace.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import type { Range } from '../../common/range.ts';
import type { Samples } from '../../wasm/analysis/kernels.ts';
import { type Assignment, assignRoles, findTable, isChosenBy, listTables } from './roles.ts';
import { transposed } from './tables/band.ts';
import type { Meta } from './tables/meta.ts';
import { meaningOf } from './tables/names.ts';
import { Question } from './tables/question.ts';
import { firstRowsOf } from './tables/reshape.ts';
import {
  allocateLike,
  type Choices,
  type Contents,
  readBytes,
  type Role,
  ROLES,
  type Table,
} from './tables/table.ts';

type Roles = Partial<Record<Role, Table>> & { traces: Table };

export interface TraceSet {
  roles: Roles;
  meta: Meta;
  notes: string[];
  /** The tables that have no role. */
  unused: Table[];
}

const MOST_ROW_BYTES = 2 ** 30;

/** The ways to read a table, the likeliest first. */
function readingsOf(table: Table, mayTurn: boolean, isTurned = false): Table[] {
  const upright = table.otherwise ? [table, table.otherwise] : [table];
  const turned = mayTurn ? upright.map(transposed) : [];
  return isTurned ? [...turned, ...upright] : [...upright, ...turned];
}

/** ChipWhisperer leaves a row of zeros after the last trace. */
async function withoutPadding(traces: Table, count: number): Promise<Table | undefined> {
  if (count === 0 || traces.count !== count + 1) return undefined;
  return (await traces.read({ from: count, to: count + 1 })).some(Boolean)
    ? undefined
    : firstRowsOf(traces, count);
}

function unequalRows({ label, count }: Table, traceCount: number): UserError {
  return new UserError(
    `${label} has ${formatCount(count)} rows, but there are ${formatCount(traceCount)} traces.`,
  );
}

async function matchRows(traces: Table, isChosen: boolean, others: [Role, Table][]): Promise<Roles> {
  const readings = readingsOf(traces, !isChosen, traces.hasTracesInColumns === true || traces.width === 1);
  const padded = await withoutPadding(traces, others[0]?.[1].count ?? 0);
  // A square table beside its inputs has a trace in each row, whatever it looks like.
  const isSquare = traces.count === traces.width && !traces.hasTracesInColumns;
  for (const mayTurn of [false, true]) {
    for (const reading of [...(isSquare ? [traces] : readings), ...(padded ? [padded] : [])]) {
      const matched = others.map(([role, table]) => [
        role,
        readingsOf(table, mayTurn).find(({ count }) => count === reading.count),
      ]);
      if (matched.every(([, table]) => table))
        return { ...(Object.fromEntries(matched) as Roles), traces: reading };
    }
  }
  const { count } = readings[0] ?? traces;
  const [, odd = traces] = others.find(([, table]) => table.count !== count) ?? [];
  throw unequalRows(odd, count);
}

const INPUTS_TRIED = 200;
const LEAST_FIXED_SHARE = 0.2;
const MOST_FIXED_SHARE = 0.8;

/** A set for a leakage test may not list its groups. The fixed one is the input that keeps coming back. */
async function groupsAmong(inputs: Table): Promise<Table | undefined> {
  const { width, count } = inputs;
  const spell = (bytes: Uint8Array): string[] =>
    Array.from({ length: bytes.length / width }, (_, row) =>
      toHex(bytes.subarray(row * width, (row + 1) * width)),
    );
  // Both ends, since the groups may have been taken one after the other.
  const tried = Math.min(INPUTS_TRIED, Math.floor(count / 2));
  const first = await readBytes(inputs, { from: 0, to: tried });
  const rows = [...spell(first), ...spell(await readBytes(inputs, { from: count - tried, to: count }))];
  const tally = new Map<string, number>();
  for (const row of rows) tally.set(row, (tally.get(row) ?? 0) + 1);
  const [fixed, times = 0] = [...tally].sort(([, a], [, b]) => b - a)[0] ?? [];
  if (times < Math.max(3, LEAST_FIXED_SHARE * rows.length) || times > MOST_FIXED_SHARE * rows.length)
    return undefined;
  return {
    name: 'the input that repeats',
    label: inputs.label,
    count,
    width: 1,
    element: { name: 'bool', size: 1 },
    read: async (range) =>
      Int16Array.from(spell(await readBytes(inputs, range)), (row) => Number(row !== fixed)),
  };
}

/** Longer inputs are no blocks or messages, and more likely a second set of traces. */
const MOST_INPUT_BYTES = 2 ** 16;

function checkUsable(role: Role, table: Table): void {
  const { label, count, width, element, refusal } = table;
  if (refusal) throw refusal;
  if (role === 'traces' && (count === 0 || width === 0)) throw new UserError(`${label} is empty.`);
  if (width * element.size > MOST_ROW_BYTES)
    throw new UserError(`${label} has rows of more than 1 GiB each.`);
  if (role !== 'traces' && width > MOST_INPUT_BYTES)
    throw new UserError(`${label} is too wide to be the ${role}.`);
  if ((role === 'groups' || role === 'lengths') && width !== 1)
    throw new UserError(`${label} must have one value for each trace.`);
}

function askForTraces(tables: Table[], { rivals }: Assignment): Question {
  const unnamed = tables.filter((table) => meaningOf(table) === undefined);
  if (!rivals.traces && unnamed.length === 0)
    return new Question(
      `No table here is the traces: each has a name that says it is something else. There are ${listTables(tables)}.`,
      'traces',
    );
  const offered = rivals.traces ?? unnamed;
  const problem = offered.find(({ refusal }) => refusal)?.refusal?.message;
  return new Question(
    `It is not clear which table holds the traces. Choose one of ${listTables(offered)}.${problem ? ` ${problem}` : ''}`,
    'traces',
  );
}

/** A file that was given is used, unless the user has put something else in its place. */
function checkFilesUsed(
  contents: Contents,
  given: Choices,
  { choices, rivals }: Assignment,
  unused: Table[],
): void {
  const usual = assignRoles(contents).choices;
  const isReplaced = (table: Table): boolean =>
    ROLES.some(
      (role) => given[role] !== undefined && (meaningOf(table) === role || isChosenBy(table, usual[role])),
    );
  const accounted = contents.tables.filter((table) => !unused.includes(table) || isReplaced(table));
  const files = new Set(accounted.flatMap((table) => table.files ?? []));
  const file = unused.flatMap((table) => table.files ?? []).find((each) => !files.has(each));
  if (file === undefined) return;

  const own = unused.filter((table) => table.files?.includes(file));
  const refusal = own.find((table) => table.refusal)?.refusal;
  const contested = ROLES.find((role) => rivals[role]?.some((table) => own.includes(table)));
  const role = contested ?? (choices.inputs === undefined ? 'inputs' : 'outputs');
  const message = contested
    ? `It is not clear which table holds the ${role}. Choose one of ${listTables(rivals[role] ?? [])}.`
    : (refusal?.message ?? `${file} was given, but nothing in it is used. It holds ${listTables(own)}.`);
  throw new Question(message, role, file);
}

/** One key, as a row or as a column, is that of every trace. */
function repeatedFor(count: number, key: Table): Table {
  const { name, label, element, files } = key;
  const width = key.count * key.width;
  async function read({ from, to }: Range): Promise<Samples> {
    const row = await key.read({ from: 0, to: key.count });
    const rows = allocateLike(row, (to - from) * width);
    for (let at = 0; at < rows.length; at += width) rows.set(row, at);
    return rows;
  }
  return { name, label, element, files, count, width, read };
}

/** No attack needs the keys, so those that do not fit stand in the way only if they were asked for. */
function keysFor({ count }: Table, keys: Table, isAskedFor: boolean): Table | undefined {
  const fitting = readingsOf(keys, true).find((reading) => reading.count === count);
  if (fitting) return fitting;
  if (!keys.refusal && (keys.count === 1 || keys.width === 1)) return repeatedFor(count, keys);
  if (!isAskedFor) return undefined;
  throw keys.refusal ?? unequalRows(keys, count);
}

function notesOn(given: Table, { name, count, unit }: Table): string[] {
  const isTurned = name.endsWith('.T');
  return [
    isTurned && given.width > 1 ? `Each column of ${given.label} is taken for a trace.` : [],
    !isTurned && count === given.count - 1 && !given.otherwise
      ? `The last row of ${given.label} is all zeros and has no input, so it is left out.`
      : [],
    unit ? `The samples are in ${unit.name}.` : [],
  ].flat();
}

export async function arrange(contents: Contents, given: Choices = {}): Promise<TraceSet> {
  const { tables, meta = {} } = contents;
  const assignment = assignRoles(contents, given);
  const { choices } = assignment;
  const chosen = ROLES.flatMap((role): [Role, Table][] => {
    const choice = choices[role] ?? 'none';
    return choice === 'none' ? [] : [[role, findTable(tables, choice)]];
  });
  const [[firstRole, traces] = [], ...rest] = chosen;
  if (firstRole !== 'traces' || !traces) throw askForTraces(tables, assignment);

  const others = rest.filter(([role]) => role !== 'keys');
  for (const [role, table] of [['traces', traces] as const, ...others])
    if (table.refusal || table.count === 0) checkUsable(role, table);
  const roles = await matchRows(
    traces,
    given.traces !== undefined && traces.width > 1 && others.length === 0,
    others,
  );
  const [, keys] = rest.find(([role]) => role === 'keys') ?? [];
  if (keys) roles.keys = keysFor(roles.traces, keys, given.keys !== undefined);
  for (const role of ROLES) if (roles[role]) checkUsable(role, roles[role]);

  const unused = tables.filter(
    (table) => !ROLES.some((role) => roles[role] && isChosenBy(table, choices[role])),
  );
  checkFilesUsed(contents, given, assignment, unused);
  if (choices.groups === undefined && roles.inputs?.width) roles.groups = await groupsAmong(roles.inputs);
  const notes = [...(contents.notes ?? []), ...assignment.notes, ...notesOn(traces, roles.traces)];
  return { roles, meta, notes, unused: unused.filter(({ isForProfiling }) => !isForProfiling) };
}

/** What cannot be done with a set, for want of what. */
export function limitsOf({ roles: { inputs, outputs, groups } }: TraceSet): string[] {
  return [
    inputs?.width ? [] : 'Without inputs, CPA of the first round, DPA, templates and the SNR cannot run.',
    outputs?.width
      ? []
      : 'Without outputs, the last round cannot be attacked, and an AES key cannot be confirmed.',
    groups ? [] : 'Without a fixed and a random group, TVLA cannot run.',
  ].flat();
}
