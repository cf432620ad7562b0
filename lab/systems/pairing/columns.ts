// The columns that the tables of both papers on pairings have.
import { type Column, CYCLES, under } from '../../evaluation/costs/paper.ts';

export const MODELLED = { ...CYCLES, title: 'Modelled' };
export const PAPER: Column = { ...CYCLES, key: 'paper', title: 'Paper', cited: true };

export const CYCLE_COLUMNS = under('Cycles', MODELLED, PAPER);

/** The cycles, and then their ratios to those of another row. */
export const RATIO_COLUMNS = [
  ...CYCLE_COLUMNS,
  ...under(
    'Ratio',
    { ...MODELLED, key: 'ratio', unit: 'ratio' },
    { ...PAPER, key: 'paperRatio', unit: 'ratio' },
  ),
];
