import type { Command } from 'commander';
import { sumOf } from '../../common/arrays.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import type { Sheet } from '../../lab/evaluation/matrix/sheet.ts';
import {
  applies,
  type Cell,
  findSheet,
  runCell,
  setupOf,
  SHEETS,
  wordFor,
} from '../../lab/running/matrix/matrix.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { addRunningOptions, type SharedOptions } from '../support/options.ts';
import { progressOf, report, table } from '../support/report.ts';

/** The cells by row and column. Null where the attack makes no sense on the device. */
type Grid = (Cell | null)[][];

function describe({ title, columns, rows }: Sheet, grid: Grid): string {
  const numbers = columns.map((_, index) => `(${index + 1})`);
  const lines = rows.map((row, index) => [
    row.label,
    ...(grid[index] ?? []).map((cell) => (cell ? wordFor(cell, row) : '')),
  ]);
  const legend = columns.map(({ label }, index) => [numbers[index] ?? '', label]);
  return `${title}\n${table([['', ...numbers], ...lines], '  ')}\n\n${table(legend, '  ')}`;
}

function forJson({ name, columns, rows }: Sheet, grid: Grid): object {
  const cells = rows.flatMap(({ label, attack, options = {}, noise = DEFAULT_SETUP.noise }, row) =>
    columns.flatMap(({ label: against, device, switches = {} }, column) => {
      const cell = grid[row]?.[column];
      return cell ? [{ row: label, column: against, attack, options, noise, device, switches, ...cell }] : [];
    }),
  );
  return { name, cells };
}

async function run(names: string[], { seed, workers, json }: SharedOptions): Promise<void> {
  const sheets = names.length > 0 ? names.map(findSheet) : SHEETS;
  const total = sumOf(sheets.map(({ rows, columns }) => rows.length * columns.length));
  const progress = progressOf(total, 'cells');
  const results: [Sheet, Grid][] = [];
  let done = 0;
  await withJob(workers, async (job) => {
    for (const sheet of sheets) {
      const grid: Grid = sheet.rows.map(() => []);
      for (const [index, row] of sheet.rows.entries()) {
        for (const column of sheet.columns) {
          const cell = applies(row, column) ? await runCell(job, setupOf(sheet, row, column, seed)) : null;
          grid[index]?.push(cell);
          progress.update(++done);
        }
      }
      results.push([sheet, grid]);
    }
  }).finally(progress.clear);
  report(
    json,
    { matrices: results.map((result) => forJson(...result)) },
    ...results.map((result) => describe(...result)),
  );
}

export function addMatrix(program: Command): void {
  const command = program
    .command('matrix')
    .description('run every attack against every protection')
    .argument('[names...]', `${SHEETS.map(({ name }) => name).join(', ')} (default: all)`);
  addRunningOptions(command).action(run);
}
