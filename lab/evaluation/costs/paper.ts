// A paper's figures, which are tables and charts: as a system's paper.ts describes them, and as they are shown.
import type { CallTree } from './call-tree.ts';

/** One call of a device. The seed picks whatever this leaves out. */
export interface Run {
  device: string;
  switches: Record<string, string>;
  key?: string;
  /** Is added to the seed, for the mean of a time that is random. */
  repeat?: number;
  /** An input that the device must refuse, so that its answer to an alarm runs. */
  refused?: string;
}

/** In bytes. */
export interface Sizes {
  code: number;
  variables: number;
  stack: number;
  ram: number;
}

export interface Measured {
  calls: (run: Run) => CallTree;
  /** What a device needs to make all of these runs. */
  sizes: (...runs: Run[]) => Sizes;
}

/** Field operations by the papers' letters, such as M, S and A. */
export type Operations = Record<string, number>;

export interface Column {
  key: string;
  /** A heading that neighbours share. */
  group?: string;
  title: string;
  /** An `overhead` and a `share` are in per cent. */
  unit: 'cycles' | 'bytes' | 'count' | 'overhead' | 'ratio' | 'operations' | 'share' | 'text';
  /** Its figures are the paper's, or are worked out from them. */
  cited?: true;
}

export const CYCLES: Column = { key: 'cycles', title: 'Modelled cycles', unit: 'cycles' };
export const OVERHEAD: Column = { key: 'overhead', title: 'Overhead', unit: 'overhead' };
export const PAPER_OVERHEAD: Column = { key: 'paper', title: 'Paper', unit: 'overhead', cited: true };
export const BYTES = { title: 'Bytes', unit: 'bytes' } as const;

export const under = (group: string, ...columns: Column[]): Column[] =>
  columns.map((column) => ({ ...column, group }));

export interface Row {
  group?: string;
  label: string;
  /** What it measured, for the reader to repeat. */
  run?: Run;
  /** The function that it measured, if not the whole call. */
  part?: string;
  /** Where that is longer than a trace may be: a window within it. */
  excerpt?: string;
  /** By the columns' keys. */
  values: Record<string, number | string | Operations | undefined>;
  /** Why ours differ from the paper's. */
  note?: string;
}

export interface Table {
  columns: Column[];
  rows: Row[];
}

export interface Line {
  name: string;
  /** Lines of one family are compared with each other. */
  family: number;
  cited?: true;
  points: { x: number; y: number }[];
}

/** An overhead in per cent, against a count. */
export interface Chart {
  axes: { x: string; y: string };
  lines: Line[];
}

interface Heading {
  name: string;
  title: string;
  caption: string;
}

export interface Figure extends Heading {
  /** Those whose `calls` it reads, and those whose `sizes`. */
  timed: Run[];
  sized?: Run[];
  fill: (measured: Measured) => Table | Chart;
}

export type FilledFigure = Heading & (Table | Chart);

export interface Paper {
  name: string;
  /** A few words, for a menu. */
  title: string;
  source: string;
  /** Papers are listed in the order of the course. */
  firstLesson: number;
  /** Its figures. The field has the name that `leaklab tables --json` prints. */
  exhibits: Figure[];
}

/** By how many per cent `cost` passes `base`. */
export const overhead = (cost: number, base: number): number => 100 * (cost / base - 1);

/** For a device that may test its input for the twist, which the papers leave out of their figures. */
export const TWIST_COLUMNS = [
  ...under('The whole call', { ...CYCLES, key: 'wholeCycles' }, { ...OVERHEAD, key: 'wholeOverhead' }),
  ...under('The twist test apart', CYCLES, OVERHEAD),
];

export function costWithTwist(whole: number, twist: number, base: number): Row['values'] {
  return {
    wholeCycles: whole,
    wholeOverhead: overhead(whole, base),
    cycles: whole - twist,
    overhead: overhead(whole - twist, base),
  };
}

export const withSwitches = (run: Run, switches: Run['switches']): Run => ({
  ...run,
  switches: { ...run.switches, ...switches },
});
