// What a worker does for the scope.
import type { Range } from '../../common/range.ts';
import type { SourceLine } from '../../emulator/firmware/dwarf.ts';
import type { TermName } from '../../emulator/tracing/models.ts';
import type { Experiment } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import type { Work } from '../victim/recorder.ts';
import { Rig } from '../victim/rig.ts';
import { variablesInUse } from '../victim/survey.ts';
import type { Handle } from '../workers/body.ts';
import type { Culprit } from './blame.ts';
import { type CallIndex, indexCalls } from './calls.ts';
import { type Inspection, Inspector } from './inspector.ts';
import { findLeakingTerms } from './leaking-terms.ts';
import { groupByInstruction, placesAt } from './naming.ts';
import { CleanCall, findFork, type Fork } from './parting.ts';
import type { Pyramid } from './pyramid.ts';
import { type Direction, step, type Stride } from './steps.ts';
import { loadDisassembler, type Place, Track } from './track.ts';
import { differenceOfMeans, type Recorded, recordTrace, smoothed, Sum } from './waveforms.ts';

interface Subject {
  experiment: Experiment;
  file?: Uint8Array;
}

const openClean = ({ experiment, file }: Subject): Promise<Rig> =>
  Rig.open({ ...experiment, faults: [] }, file);

/** What a worker holds for one scope. Each rig is for one model of the probe. */
class Station {
  /** For each average under way, the traces to add and those to take away. */
  readonly sums = new Map<number, [Sum, Sum]>();
  private track?: Track;
  private inspector?: Inspector;

  constructor(
    readonly recording: Rig,
    private readonly following: Rig,
    private readonly inspecting: Rig,
    readonly subject: Subject,
    /** Only for an experiment with faults. */
    readonly clean?: CleanCall,
  ) {}

  *trackOf(index: number): Work<Track> {
    if (this.track?.index === index) return this.track;
    this.track = undefined;
    return (this.track = yield* Track.open(this.following, index));
  }

  *inspectorOf(track: Track): Work<Inspector> {
    if (this.inspector?.track === track) return this.inspector;
    this.inspector = undefined;
    return (this.inspector = yield* Inspector.open(track, this.inspecting));
  }

  sumsOf(average: number): [Sum, Sum] {
    const sums = this.sums.get(average) ?? [new Sum(), new Sum()];
    this.sums.set(average, sums);
    return sums;
  }
}

export interface Indexed {
  calls: CallIndex;
  lateness: number;
  /** For each source file, its lines that have code. */
  sources: Map<string, number[]>;
  firstLine: SourceLine | null;
  variables: string[];
}

export interface ScopeTasks {
  openScope: (handle: Handle, subject: Subject) => Promise<void>;
  /** Acts at once. How far the scope's running task is, from 0 to 1. */
  scopeProgress: (handle: Handle) => number;
  recordTrace: (handle: Handle, index: number) => Promise<Recorded>;
  smoothTrace: (handle: Handle, index: number, width: number) => Promise<Pyramid>;
  indexTrace: (handle: Handle, index: number) => Promise<Indexed>;
  addToAverage: (handle: Handle, average: number, side: 0 | 1, indices: number[]) => Promise<void>;
  readAverage: (handle: Handle, average: number) => Promise<Pyramid>;
  dropAverage: (handle: Handle, average: number) => Promise<boolean>;
  inspectSample: (handle: Handle, index: number, position: number) => Promise<Inspection>;
  forkOfTrace: (handle: Handle, index: number) => Promise<Fork | null>;
  samplesOfLine: (
    handle: Handle,
    index: number,
    line: SourceLine,
    range: Range,
    columns: number,
  ) => Promise<Range[]>;
  stepFrom: (
    handle: Handle,
    index: number,
    position: number,
    stride: Stride,
    direction: Direction,
  ) => Promise<number | null>;
  blame: (
    handle: Handle,
    subject: Subject,
    positions: Uint32Array,
    values: Float64Array,
  ) => Promise<Culprit[]>;
  leakingTerms: (
    handle: Handle,
    subject: Subject,
    positions: number[],
    order: 1 | 2,
  ) => Promise<TermName[][]>;
  nameSamples: (handle: Handle, subject: Subject, positions: number[]) => Promise<(Place | null)[]>;
}

/** How the worker's body keeps things for a job, and runs work that can be cancelled. */
interface Body {
  create: (handle: Handle, make: () => Promise<object>) => Promise<void>;
  use: <Result>(handle: Handle, task: (held: Station) => Result | Promise<Result>) => Promise<Result>;
  finish: <Result>(handle: Handle, work: Work<Result>) => Promise<Result>;
}

export function scopeTasks({ create, use, finish }: Body): ScopeTasks {
  let running: (Handle & { fraction: number }) | undefined;
  const reporterFor = (handle: Handle) => (fraction: number) => void (running = { ...handle, fraction });

  function work<Result>(handle: Handle, start: (station: Station) => Work<Result>): Promise<Result> {
    return use(handle, (station) => finish(handle, start(station)).finally(() => (running = undefined)));
  }

  /** Nothing is kept: the rig goes as soon as the task is done. */
  async function onFirstCall<Result>(
    handle: Handle,
    { experiment, file }: Subject,
    task: (track: Track) => Promise<Result>,
  ): Promise<Result> {
    await create(handle, () => Promise.resolve({}));
    return use(handle, async () =>
      task(await finish(handle, Track.open(await Rig.open(experiment, file), 0, 0))),
    );
  }

  return {
    openScope: (handle, subject) =>
      create(handle, async () => {
        const open = (): Promise<Rig> => Rig.open(subject.experiment, subject.file);
        const hasFaults = subject.experiment.faults.length > 0;
        const clean = hasFaults ? new CleanCall(await openClean(subject)) : undefined;
        return new Station(await open(), await open(), await open(), subject, clean);
      }),
    scopeProgress: ({ job, id }) => (running?.job === job && running.id === id ? running.fraction : 0),

    recordTrace: (handle, index) =>
      work(handle, (station) => recordTrace(station.recording, index, reporterFor(handle))),
    smoothTrace: (handle, index, width) =>
      work(handle, function* (station) {
        const { pyramid } = yield* recordTrace(station.recording, index, reporterFor(handle));
        return yield* smoothed(pyramid, width);
      }),
    indexTrace: (handle, index) =>
      work(handle, function* (station) {
        const track = yield* station.trackOf(index);
        const report = reporterFor(handle);
        const calls = yield* indexCalls(track, (position) => report(position / track.length));
        const { lines, origin, window } = track;
        const variables = variablesInUse(track.rig).map(({ name }) => name);
        const firstLine = lines.lineAt((yield* track.stopAt(window.from - origin)).address) ?? null;
        return {
          calls,
          lateness: origin - window.from,
          sources: lines.linesWithCode(),
          firstLine,
          variables,
        };
      }),

    addToAverage: (handle, average, side, indices) =>
      work(handle, function* (station) {
        for (const index of indices) yield* station.sumsOf(average)[side].add(station.recording, index);
      }),
    readAverage: (handle, average) =>
      work(handle, (station) =>
        differenceOfMeans(...station.sumsOf(average), station.recording.instrument.scale),
      ),
    dropAverage: (handle, average) => use(handle, (station) => station.sums.delete(average)),

    async inspectSample(handle, index, position) {
      const disassemble = await loadDisassembler();
      return work(handle, function* (station) {
        const inspector = yield* station.inspectorOf(yield* station.trackOf(index));
        const inspection = yield* inspector.inspect(position, disassemble);
        const { execution } = inspection;
        if (execution && station.clean)
          execution.clean = yield* station.clean.counterpartOf(index, execution.number);
        return inspection;
      });
    },
    forkOfTrace: (handle, index) =>
      use(handle, async ({ subject }) => {
        const faulted = await Rig.open(subject.experiment, subject.file);
        return finish(handle, findFork(faulted, await openClean(subject), index));
      }),
    samplesOfLine: (handle, index, line, range, columns) =>
      work(handle, function* (station) {
        return yield* (yield* station.trackOf(index)).samplesOfLine(line, range, columns);
      }),
    stepFrom: (handle, index, position, stride, direction) =>
      work(handle, function* (station) {
        return yield* step(yield* station.trackOf(index), position, stride, direction);
      }),

    blame: (handle, subject, positions, values) =>
      onFirstCall(handle, subject, async (track) => {
        const suspects = await finish(handle, groupByInstruction(track, positions, values));
        const strongest = suspects.map(({ position }) => position);
        const places = await finish(handle, placesAt(track, strongest, await loadDisassembler()));
        return suspects.map((suspect, index) => ({ ...suspect, ...(places[index] as Place) }));
      }),
    leakingTerms: (handle, subject, positions, order) =>
      onFirstCall(handle, subject, async (track) => {
        const rig = await Rig.open(subject.experiment, subject.file);
        return finish(handle, findLeakingTerms(track, rig, positions, order, await loadModule('analysis')));
      }),
    nameSamples: (handle, subject, positions) =>
      onFirstCall(handle, subject, async (track) =>
        finish(handle, placesAt(track, positions, await loadDisassembler())),
      ),
  };
}
