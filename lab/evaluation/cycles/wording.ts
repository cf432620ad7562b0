// How the command line and the app both lay out a count of cycles.
import { sumOf } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import type { Tally } from './count.ts';

const MOST_ROWS = 8;

export const TALLY_HEADINGS = ['instructions', 'cycles', 'share'];

/** The heaviest, and then all the others in one row. */
export function rowsOf(tallies: Tally[], total: number): string[][] {
  const others = tallies.slice(MOST_ROWS);
  const rest = {
    name: `${others.length} more`,
    instructions: sumOf(others.map(({ instructions }) => instructions)),
    cycles: sumOf(others.map(({ cycles }) => cycles)),
  };
  const shown = others.length > 1 ? [...tallies.slice(0, MOST_ROWS), rest] : tallies;
  return shown.map(({ name, instructions, cycles }) => [
    name,
    formatCount(instructions),
    formatCount(cycles),
    `${((100 * cycles) / total).toFixed(1)}%`,
  ]);
}
