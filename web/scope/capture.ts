// Makes what the scope is asked to show, in a job of its own.
import { useEffect, useState } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import type { Device } from '../../lab/core/device.ts';
import { type Experiment, MOST_TRACES } from '../../lab/core/experiment.ts';
import { openScope, type Trace, type Waveform } from '../../lab/scope/scope.ts';
import type { Job } from '../../lab/workers/job.ts';
import { pool, useResumptions } from '../ui/pool.ts';

export type Mode = 'single' | 'smoothed' | 'overlay' | 'mean' | 'difference';

export interface Request {
  mode: Mode;
  /** The trace that is shown alone, or from which `other` is taken. */
  index: number;
  other: number;
  /** How many traces to overlay or average, or samples to smooth over. Null suits their length. */
  count: number | null;
  /** Whether a difference is between the groups' means. */
  ofGroups: boolean;
}

export const FIRST_TRACE: Request = { mode: 'single', index: 0, other: 1, count: null, ofGroups: true };

export interface Capture {
  /** Such as "The mean of 100 traces". */
  title: string;
  waveforms: Waveform[];
  /** Of the waveforms, unless they are the first traces in order. */
  names?: string[];
  /** The longest waveform's samples. */
  length: number;
  /** The one whose functions and instructions are shown. */
  trace: Trace;
  isOneTrace: boolean;
  count: number;
}

/** Unless told, an overlay or a mean stays within a second or two of work. */
const USUAL_COUNTS = { single: 1, overlay: 5, mean: 100, difference: 200 };
const USUAL_CYCLES = 2 ** 27;

/** A few columns of the screen, and no more than a part of one long multiplication. */
const usualWidth = (sampleCount: number): number => Math.min(500, Math.ceil(sampleCount / 128));

async function make(
  job: Job,
  experiment: Experiment,
  request: Request,
  report: (fraction: number) => void,
): Promise<Capture> {
  const { mode, index, other, ofGroups } = request;
  const opening = mode === 'single' && index === 0 ? 1 : 0.25;
  const scope = await openScope(job, experiment, { report: (done) => report(opening * done) });
  const watch = { report: (done: number) => report(opening + (1 - opening) * done) };
  const count =
    request.count ??
    (mode === 'smoothed'
      ? usualWidth(scope.sampleCount)
      : Math.min(USUAL_COUNTS[mode], 1 + Math.ceil(USUAL_CYCLES / scope.call.cycles)));
  const traces = countOf(count, 'trace');
  const captured = (title: string, waveforms: Waveform[], trace: Trace = scope): Capture => {
    const length = Math.max(...waveforms.map(({ sampleCount }) => sampleCount));
    return { title, waveforms, length, trace, isOneTrace: mode === 'single', count };
  };

  if (mode === 'overlay')
    return captured(`${traces}, with trace 0 in bold`, await scope.overlay(count, watch));
  if (mode === 'mean') return captured(`The mean of ${traces}`, [await scope.mean(count, watch)]);
  if (mode === 'difference' && ofGroups) {
    const title = `The fixed group’s mean less the random group’s, of ${traces}`;
    return captured(title, [await scope.groupDifference(count, watch)]);
  }
  const trace = await scope.trace(index, mode === 'single' ? watch : {});
  if (mode === 'single') return captured(`Trace ${formatCount(index)}`, [trace], trace);
  if (mode === 'smoothed') {
    const title = `Trace ${formatCount(index)}, smoothed over ${formatCount(count)} samples`;
    return captured(title, [await scope.smoothed(index, count, watch)], trace);
  }
  const title = `Trace ${formatCount(index)} less trace ${formatCount(other)}`;
  return captured(title, [await scope.difference(index, other, watch)], trace);
}

interface Progress {
  fraction: number;
  secondsLeft: number | null;
}

interface Outcome {
  /** While the next is being made, this is still the last one. */
  capture?: Capture;
  error?: unknown;
  /** Only once the work has gone on long enough to be noticed. */
  progress?: Progress;
}

/** With the order and the device that it is of. Two builds may have one name. */
type Finished = Outcome & { of?: string; on?: Device };

export interface Capturing extends Outcome {
  status: 'working' | 'done' | 'cancelled';
  cancel: () => void;
  retry: () => void;
}

const NOTICED_MS = 250;

/** Without an experiment there is nothing to do. */
export function useCapture(experiment: Experiment | null, request: Request): Capturing {
  // A trace does not depend on how many are taken.
  const order =
    experiment &&
    JSON.stringify([{ ...experiment, device: experiment.device.name, traces: MOST_TRACES }, request]);
  const device = experiment?.device;
  const [outcome, setOutcome] = useState<Finished>({});
  const [cancelled, setCancelled] = useState<string | null>();
  const [resumptions, resume] = useResumptions();
  const isCancelled = order !== null && cancelled === order;
  if (order === null && outcome.capture) setOutcome({});
  if (cancelled && !isCancelled) setCancelled(undefined);

  useEffect(() => {
    if (isCancelled || order === null || !device) return;
    const [settings, asked] = JSON.parse(order) as [Experiment, Request];
    const job = pool.startJob(resume);
    const start = performance.now();
    const update = (change: (last: Outcome) => Finished): void => {
      if (!job.signal.aborted) setOutcome(change);
    };
    make(job, { ...settings, device }, asked, (fraction) => {
      const spent = performance.now() - start;
      const secondsLeft = fraction > 0 ? Math.ceil((spent / fraction - spent) / 1000) : null;
      if (spent > NOTICED_MS) update(({ capture }) => ({ capture, progress: { fraction, secondsLeft } }));
    }).then(
      (capture) => update(() => ({ capture, of: order, on: device })),
      (error: unknown) => update(() => ({ error, of: order, on: device })),
    );
    return () => job.end();
  }, [order, isCancelled, device, resumptions, resume]);

  const actions = {
    cancel() {
      setCancelled(order);
      setOutcome({});
    },
    retry: () => setCancelled(undefined),
  };
  if (order === null) return { status: 'done', ...actions };
  if (isCancelled) return { status: 'cancelled', ...actions };
  if (outcome.of === order && outcome.on === device) return { ...outcome, status: 'done', ...actions };
  return { capture: outcome.capture, progress: outcome.progress, status: 'working', ...actions };
}
