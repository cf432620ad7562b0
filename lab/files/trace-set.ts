// A file's tables in their roles, with a row of each for each trace.
import { formatCount, UserError } from '../../emulator/errors.ts';
import { toHex } from '../../emulator/hex.ts';
import type { Meta } from './meta.ts';
import { findTable, listTables, suggestChoices } from './roles.ts';
import { type Choices, type Contents, readBytes, type Role, ROLES, type Table, transposed } from './table.ts';

export type Roles = Partial<Record<Role, Table>> & { traces: Table };

export interface TraceSet {
  roles: Roles;
  meta: Meta;
  notes: string[];
  /** The tables that have a row for each trace, and no role. */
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
  return (await traces.read({ from: count, to: count + 1 })).some(Boolean) ? undefined : { ...traces, count };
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
  throw new UserError(
    `${odd.label} has ${formatCount(odd.count)} rows, but there are ${formatCount(count)} traces.`,
  );
}

const [INPUTS_TRIED, LEAST_FIXED_SHARE, MOST_FIXED_SHARE] = [200, 0.2, 0.8];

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
    ...{
      name: 'the input that repeats',
      label: inputs.label,
      count,
      width: 1,
      element: { name: 'bool', size: 1 },
    },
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

export async function arrange(contents: Contents, given: Choices = {}): Promise<TraceSet> {
  const { tables, meta = {} } = contents;
  const choices = suggestChoices(contents, given);
  const chosen = ROLES.flatMap((role): [Role, Table][] => {
    const choice = choices[role] ?? 'none';
    return choice === 'none' ? [] : [[role, findTable(tables, choice)]];
  });
  const [[firstRole, traces] = [], ...rest] = chosen;
  if (firstRole !== 'traces' || !traces)
    throw new UserError(`It is not clear which table holds the traces. Choose one of ${listTables(tables)}.`);

  // No attack needs the keys, so they never stand in the way unless they were asked for.
  const others = rest.filter(
    ([role, { count }]) => role !== 'keys' || given.keys !== undefined || count === traces.count,
  );
  for (const [role, table] of [['traces', traces] as const, ...others])
    if (table.refusal || table.count === 0) checkUsable(role, table);
  const roles = await matchRows(
    traces,
    given.traces !== undefined && traces.width > 1 && others.length === 0,
    others,
  );
  for (const role of ROLES) if (roles[role]) checkUsable(role, roles[role]);
  if (choices.groups === undefined && roles.inputs?.width) roles.groups = await groupsAmong(roles.inputs);

  const isUsed = ({ name }: Table): boolean => ROLES.some((role) => choices[role]?.startsWith(name));
  return {
    roles,
    meta,
    notes: [
      ...(contents.notes ?? []),
      ...(roles.traces.name.endsWith('.T') && traces.width > 1
        ? [`Each column of ${traces.label} is taken for a trace.`]
        : []),
    ],
    unused: tables.filter((table) => !isUsed(table) && table.count === roles.traces.count),
  };
}

/** What cannot be done with a set, for want of what. */
export function limitsOf({ roles: { inputs, outputs, groups } }: TraceSet): string[] {
  return [
    inputs?.width ? [] : 'Without inputs, CPA, DPA, templates and the SNR cannot run.',
    outputs?.width
      ? []
      : 'Without outputs, the last round cannot be attacked, and an AES key cannot be confirmed.',
    groups ? [] : 'Without a fixed and a random group, TVLA cannot run.',
  ].flat();
}
