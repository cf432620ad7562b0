// A system's part of the matrix of attacks against protections.
import type { DeviceEntry, Setup } from '../../core/setup.ts';
import type { Anatomy } from './misses.ts';

/** A device as it is set. */
export interface Variant extends Pick<DeviceEntry, 'firmware'> {
  label: string;
  device: string;
  switches?: Record<string, string>;
}

export interface Row extends Partial<Pick<Setup, 'options' | 'noise' | 'traces'>> {
  label: string;
  attack: string;
  /** The label of a column that it breaks, to be shown beside any other. Without one, the first. */
  control?: string;
  /** What it wins, if that is less than the key. */
  gain?: string;
}

/** A system's matrix.ts exports one of these. */
export interface Sheet {
  name: string;
  title: string;
  summary: string;
  /** The first lesson that it belongs to, which puts the sheets in order. */
  lesson: number;
  columns: Variant[];
  rows: Row[];
  /** The protected variants to throw random faults at. */
  campaigns?: { anatomy: Anatomy; variants: Variant[] };
}
