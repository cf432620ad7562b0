// Attacks against protections. Each cell is a set-up, and its verdict is what comes of running that.
import { findNamed } from '../../../common/named.ts';
import { findAttack } from '../../catalogue.ts';
import { suits } from '../../core/analysis.ts';
import type { Build } from '../../core/build.ts';
import { defineExperiment, drawnSize, type Experiment } from '../../core/experiment.ts';
import { lastOf } from '../../core/pace.ts';
import { DEFAULT_SETUP, type DeviceEntry, type Setup } from '../../core/setup.ts';
import type { Row, Sheet, Variant } from '../../evaluation/matrix/sheet.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { runAnalysis } from '../analyses.ts';
import type { AttackFrame } from '../frames.ts';
import { deviceOf, experimentsOf, sizesOf } from '../setups.ts';
import { openSubject } from '../subjects.ts';

const descriptors = import.meta.glob<Sheet>('../../systems/*/matrix.ts', {
  eager: true,
  import: 'sheet',
});

export const SHEETS = Object.values(descriptors).sort((a, b) => a.lesson - b.lesson);

export function findSheet(name: string): Sheet {
  return findNamed(SHEETS, name, 'matrix');
}

export const deviceIn = ({ device, switches = {}, firmware }: Variant): DeviceEntry => ({
  name: device,
  switches,
  ...(firmware && { firmware }),
});

export const applies = (row: Row, column: Variant): boolean =>
  suits(findAttack(row.attack), deviceOf(deviceIn(column)));

/** Without an `out:` argument, the output is the input's buffer. */
function shapeOf(entry: DeviceEntry): string {
  const experiment = defineExperiment({ device: deviceOf(entry), switches: entry.switches });
  return `${sizesOf(entry)}, ${drawnSize(experiment, 'out') || drawnSize(experiment, 'input')}`;
}

/**
 * The user's firmware as one more column, if some row suits it. It must take and give what the sheet's devices do,
 * or an attack would seem to fail only because it cannot read the answer.
 */
export function columnFor({ columns, rows }: Sheet, entry: DeviceEntry): Variant | undefined {
  const column = { label: deviceOf(entry).title, device: entry.name, firmware: entry.firmware };
  const isOffered = rows.some((row) => applies(row, column));
  return isOffered && shapeOf(entry) === shapeOf(deviceIn(columns[0] as Variant)) ? column : undefined;
}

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

function hasReadPart({ view, truth: { ranks } }: AttackFrame): boolean {
  return view === 'scalar' && !ranks.includes(2) && ranks.filter((rank) => rank === 1).length >= LEAST_PART;
}

/** Attacks the set-up's last device, for as long as it takes. */
export function runCell(job: Job, setup: Setup, builds: Build[] = []): Promise<Cell> {
  const experiment = experimentsOf(setup, builds).at(-1) as Experiment;
  return inSubjob(job, async (subjob) => {
    const opened = await openSubject(subjob, { experiment }, findAttack(setup.analysis));
    const frame = (await lastOf(runAnalysis(subjob, setup, opened, { pace: 'enough' }))) as AttackFrame;
    const { confirmed, key, success, traces: spent, explanation } = frame;
    const isPartial = success ?? hasReadPart(frame);
    return { verdict: confirmed && key ? 'key' : isPartial ? 'partial' : 'fails', spent, explanation };
  });
}
