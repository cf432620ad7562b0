// What a worker does for the scope.
import type { Range } from '../../common/range.ts';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import type { TermName } from '../../emulator/tracing/models.ts';
import type { Experiment } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import { Rig } from '../victim/rig.ts';
import { variablesInUse } from '../victim/survey.ts';
import { finish, reportProgress, type Work } from '../workers/work.ts';
import { type CallIndex, indexCalls } from './calls.ts';
import { CleanCall, findFork, type Fork } from './divergence.ts';
import { type Inspection, Inspector } from './inspector.ts';
import { findLeakingTerms } from './leaking-terms.ts';
import { type Culprit, culpritsAt, placesAt } from './naming.ts';
import type { Pyramid } from './pyramid.ts';
import { type Direction, step, type Stride } from './steps.ts';
import { loadDisassembler, type Place, Track } from './track.ts';
import { differenceOfMeans, type Recorded, recordTrace, smoothed, Sum } from './waveforms.ts';

const openClean = (experiment: Experiment): Promise<Rig> => Rig.open({ ...experiment, faults: [] });

/** What following a trace's instructions tells of it. */
export interface Indexed {
  calls: CallIndex;
  /** The cycles that the trigger missed: sample p shows the window's cycle `lateness + p`. */
  lateness: number;
  /** For each source file, its lines that have code. */
  sources: Map<string, number[]>;
  /** Where the window starts. */
  firstLine: SourceLine | null;
  /** The names of those in RAM that hold anything by the end of the window. */
  variables: string[];
}

/** What a worker holds for one scope. Each rig is for one model of the probe. */
export class Station {
  /** For each average under way, the traces to add and those to take away. */
  private readonly sums = new Map<number, [Sum, Sum]>();
  private track?: Track;
  private inspector?: Inspector;

  constructor(
    private readonly recording: Rig,
    private readonly following: Rig,
    private readonly inspecting: Rig,
    /** Only for an experiment with faults. */
    private readonly clean?: CleanCall,
  ) {}

  private *trackOf(index: number): Work<Track> {
    if (this.track?.index === index) return this.track;
    this.track = undefined;
    return (this.track = yield* Track.open(this.following, index));
  }

  private *inspectorOf(track: Track): Work<Inspector> {
    if (this.inspector?.track === track) return this.inspector;
    this.inspector = undefined;
    return (this.inspector = yield* Inspector.open(track, this.inspecting));
  }

  private sumsOf(average: number): [Sum, Sum] {
    const sums = this.sums.get(average) ?? [new Sum(), new Sum()];
    this.sums.set(average, sums);
    return sums;
  }

  record(index: number): Work<Recorded> {
    return recordTrace(this.recording, index, reportProgress);
  }

  *smooth(index: number, width: number): Work<Pyramid> {
    const { pyramid } = yield* this.record(index);
    return yield* smoothed(pyramid, width);
  }

  *index(index: number): Work<Indexed> {
    const track = yield* this.trackOf(index);
    const calls = yield* indexCalls(track, (position) => reportProgress(position / track.length));
    const { lines, origin, window } = track;
    const variables = variablesInUse(track.rig).map(({ name }) => name);
    const firstLine = lines.lineAt((yield* track.stopAt(window.from - origin)).address) ?? null;
    return { calls, lateness: origin - window.from, sources: lines.linesWithCode(), firstLine, variables };
  }

  *addToAverage(average: number, side: 0 | 1, indices: number[]): Work<void> {
    for (const index of indices) yield* this.sumsOf(average)[side].add(this.recording, index);
  }

  readAverage(average: number): Work<Pyramid> {
    return differenceOfMeans(...this.sumsOf(average), this.recording.instrument.scale);
  }

  dropAverage(average: number): void {
    this.sums.delete(average);
  }

  async inspect(index: number, position: number): Promise<Inspection> {
    const inspector = await finish(this.inspectorOf(await finish(this.trackOf(index))));
    const inspection = await finish(inspector.inspect(position, await loadDisassembler()));
    const { execution } = inspection;
    if (execution && this.clean)
      execution.clean = await finish(this.clean.counterpartOf(index, execution.number));
    return inspection;
  }

  async fork(index: number): Promise<Work<Fork | null>> {
    const { experiment } = this.recording;
    return findFork(await Rig.open(experiment), await openClean(experiment), index);
  }

  *samplesOfLine(index: number, line: SourceLine, range: Range, columns: number): Work<Range[]> {
    return yield* (yield* this.trackOf(index)).samplesOfLine(line, range, columns);
  }

  *step(index: number, position: number, stride: Stride, direction: Direction): Work<number | null> {
    return yield* step(yield* this.trackOf(index), position, stride, direction);
  }
}

export async function openStation(experiment: Experiment): Promise<Station> {
  const open = (): Promise<Rig> => Rig.open(experiment);
  const clean = experiment.faults.length > 0 ? new CleanCall(await openClean(experiment)) : undefined;
  return new Station(await open(), await open(), await open(), clean);
}

async function trackFirstCall(experiment: Experiment): Promise<Track> {
  return finish(Track.open(await Rig.open(experiment), 0, 0));
}

export async function findCulprits(
  experiment: Experiment,
  positions: Uint32Array,
  values: Float64Array,
): Promise<Work<Culprit[]>> {
  return culpritsAt(await trackFirstCall(experiment), positions, values, await loadDisassembler());
}

export async function findTerms(
  experiment: Experiment,
  positions: number[],
  order: 1 | 2,
): Promise<Work<TermName[][]>> {
  const track = await trackFirstCall(experiment);
  return findLeakingTerms(track, await Rig.open(experiment), positions, order, await loadModule('analysis'));
}

export async function findPlaces(
  experiment: Experiment,
  positions: number[],
): Promise<Work<(Place | null)[]>> {
  return placesAt(await trackFirstCall(experiment), positions, await loadDisassembler());
}
