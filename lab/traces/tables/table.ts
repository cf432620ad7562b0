// Whatever its format, a file holds tables of numbers. Each may become the traces, the inputs and so on.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { Element } from './elements.ts';
import type { Meta } from './meta.ts';
import type { Unit } from './units.ts';

export const ROLES = ['traces', 'inputs', 'outputs', 'groups', 'lengths', 'keys'] as const;
export type Role = (typeof ROLES)[number];

/** What a name says that a table is. Labels, masks and times are `other`. */
export type Meaning = Role | 'other';

/** For each role, a table's name. `NAME[0:16]` is some of its columns, `NAME.T` its transpose, and `none` nothing. */
export type Choices = Partial<Record<Role, string>>;

export interface Table {
  /** What the user chooses it by. */
  name: string;
  /** What messages call it. */
  label: string;
  count: number;
  width: number;
  /** How its values are stored. */
  element: Pick<Element, 'name' | 'size'>;
  /** The caller may keep or change what it gets. */
  read(rows: Range): Promise<Samples>;
  /** Some columns of some rows, where that costs less than all of them. */
  readPart?: (rows: Range, columns: Range) => Promise<Samples>;
  /** The rows and columns that are unpacked together, however few are asked for. */
  chunk?: { rows: number; columns: number };
  /** Its transpose, where that is how it is stored. */
  stored?: Table;
  unit?: Unit;
  /** The given files that it comes from. */
  files?: string[];
  /** What its file says that it is, where its own name does not. */
  meaning?: Meaning;
  /** It is all of its file, or the bulk of it. Such tables take their roles in order. */
  isWhole?: boolean;
  /** The file shows that each column is a trace. */
  hasTracesInColumns?: boolean;
  /** Another reading of the same bytes, for when this one has the wrong number of rows. */
  otherwise?: Table;
  /** It is of a second set in its file, which templates learn from. */
  isForProfiling?: boolean;
  /** Why it cannot be used, though the rest of its file may be. */
  refusal?: UserError;
}

export interface Contents {
  format: string;
  tables: Table[];
  /** What the format itself says the tables are. */
  choices?: Choices;
  /** What they usually are, where the file does not say and nothing else takes those roles. */
  guess?: { choices: Choices; note?: string };
  meta?: Meta;
  /** What was left out or taken for granted, in sentences. */
  notes?: string[];
}

export const shapeOf = ({ count, width }: Table): string => `${formatCount(count)} × ${formatCount(width)}`;

export function refused(name: string, label: string, refusal: unknown): Table {
  if (!(refusal instanceof UserError)) throw refusal;
  const element = { name: 'unreadable', size: 0 };
  return { name, label, count: 0, width: 0, element, refusal, read: () => Promise.reject(refusal) };
}

/** For a note: the first few of some names. */
export function listSome(names: string[], most = 5): string {
  const more = names.length > most ? ` and ${formatCount(names.length - most)} more` : '';
  return names.slice(0, most).join(', ') + more;
}

export function noteOnNonNumbers(fileName: string, names: string[]): string[] {
  return names.length > 0 ? [`Left out of ${fileName}, as not arrays of numbers: ${listSome(names)}.`] : [];
}

export function allocateLike(samples: Samples, length: number): Samples {
  return new (samples.constructor as new (length: number) => Samples)(length);
}

/** For a table whose values must be whole numbers from 0 to `most`, whatever type holds them. */
export async function readBytes(table: Table, rows: Range, most = 255): Promise<Uint8Array> {
  const values = await table.read(rows);
  const bytes = new Uint8Array(values);
  // Bytes are often saved as signed ones.
  if (table.element.size === 1 && most === 255) return bytes;
  const wrong = values.findIndex((value, index) => value !== bytes[index] || value > most);
  if (wrong < 0) return bytes;
  const row = rows.from + Math.floor(wrong / table.width);
  throw new UserError(
    `${table.label} must hold whole numbers from 0 to ${most}, but row ${row} has ${values[wrong]}.`,
  );
}
