// The results of real runs, which the app shows until the user runs them again. `npm run keep` writes them.
import type { Campaign } from '../matrix/campaign.ts';
import type { Cell } from '../matrix/matrix.ts';
import type { PaperTables } from '../tables/tables.ts';

export interface KeptSheet {
  /** By `cellName`. */
  cells: Partial<Record<string, Cell>>;
  /** By the variant's label. */
  campaigns: Partial<Record<string, Campaign>>;
}

const sheets = import.meta.glob<KeptSheet>('./matrix-*.json', { import: 'default' });
const tables = import.meta.glob<PaperTables>('./tables-*.json', { import: 'default' });

function load<Kept>(files: Record<string, () => Promise<Kept>>, name: string): Promise<Kept> {
  const read = files[`./${name}.json`];
  if (!read) throw new Error(`No run of ${name} has been kept.`);
  return read();
}

export const cellName = (row: string, column: string): string => `${row} against ${column}`;

export const keptSheet = (name: string): Promise<KeptSheet> => load(sheets, `matrix-${name}`);

export const keptTables = (name: string): Promise<PaperTables> => load(tables, `tables-${name}`);
