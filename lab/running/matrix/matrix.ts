// Attacks against protections. No result is stored: each cell is a set-up, and is known once it has been run.
import { findNamed } from '../../../common/named.ts';
import { findAttack } from '../../core/attack.ts';
import { findDevice } from '../../core/device.ts';
import type { Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP, experimentsOf, type Setup } from '../../core/setup.ts';
import type { ScalarStep } from '../../core/steps.ts';
import { statisticsOn } from '../../statistics/shared.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { reveal } from '../../victim/reveal.ts';
import { inSubjob, type Workers } from '../../workers/subjob.ts';
import type { Anatomy } from './misses.ts';

/** A device as it is set. */
export interface Variant {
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

/** Each file in sheets/ exports one of these. */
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

const descriptors = import.meta.glob<Sheet>('../../systems/*/matrix.ts', {
  eager: true,
  import: 'sheet',
});

export const SHEETS = Object.values(descriptors).sort((a, b) => a.lesson - b.lesson);

export function findSheet(name: string): Sheet {
  return findNamed(SHEETS, name, 'matrix');
}

export const deviceIn = ({ device, switches = {} }: Variant): Setup['devices'][number] => ({
  name: device,
  switches,
});

export const applies = (row: Row, { device }: Variant): boolean =>
  findAttack(row.attack).fits(findDevice(device));

/** The cell's device comes last, after the row's control if that is another. */
export function setupOf({ columns }: Sheet, row: Row, column: Variant, seed = DEFAULT_SETUP.seed): Setup {
  const { attack: analysis, options = {}, noise = DEFAULT_SETUP.noise, traces = null } = row;
  const control = columns.find(({ label }) => label === row.control) ?? columns[0] ?? column;
  const devices = (control === column ? [column] : [control, column]).map(deviceIn);
  return { ...DEFAULT_SETUP, devices, analysis, options, noise, traces, seed };
}

export interface Cell {
  /** A confirmed key; an aim that is less than the key, such as its first bits or an open lock; or neither. */
  verdict: 'key' | 'partial' | 'fails';
  /** Traces or calls. */
  spent: number;
  explanation: string;
}

export function wordFor({ verdict }: Cell, { gain = 'part' }: Row): string {
  return verdict === 'partial' ? gain : verdict;
}

/** So many bits of a key, with none wrong, are no luck. */
const LEAST_PART = 64;

async function hasReadPart(experiment: Experiment, step: ScalarStep): Promise<boolean> {
  const { ranks } = await reveal(experiment, step);
  return !ranks.includes(2) && ranks.filter((rank) => rank === 1).length >= LEAST_PART;
}

/** Attacks the set-up's last device, for as long as it takes. */
export function runCell(job: Workers, setup: Setup): Promise<Cell> {
  const attack = findAttack(setup.analysis);
  const experiment = experimentsOf(setup, attack).at(-1) as Experiment;
  return inSubjob(job, async (subjob) => {
    const target = await openDeviceTarget(subjob, experiment);
    const context = {
      target,
      statistics: statisticsOn(subjob),
      pace: 'enough',
      options: setup.options,
    } as const;
    const step = await lastOf(attack.run(context));
    const { confirmed, key, success, traces: spent, explanation } = step;
    const isPartial = success ?? (step.view === 'scalar' && (await hasReadPart(experiment, step)));
    return { verdict: confirmed && key ? 'key' : isPartial ? 'partial' : 'fails', spent, explanation };
  });
}
