// What the scope shows of an experiment with faults: the faulted trace, and behind it the clean one.
import { useMemo } from 'react';
import type { Experiment } from '../../lab/core/experiment.ts';
import type { Fork } from '../../lab/scope/divergence.ts';
import type { Trace } from '../../lab/scope/scope.ts';
import type { Attempted } from '../ui/attempt.ts';
import { type Capturing, type Request, useCapture } from './capture.ts';
import { useLatest } from './useLatest.ts';

interface Runs extends Capturing {
  /** Only while the capture is of one faulted trace. */
  clean?: Trace;
  fork: Attempted<Fork | null>;
}

/** A fault that is refused leaves the clean trace on the screen, to aim at again. */
export function useRuns(experiment: Experiment, faults: string[], request: Request): Runs {
  const hasFaults = faults.length > 0;
  const isSingle = request.mode === 'single';
  const clean = useCapture(isSingle || !hasFaults ? { ...experiment, faults: [] } : null, request);
  const faulted = useCapture(hasFaults ? { ...experiment, faults } : null, request);
  const ours = faulted.capture;
  const theirs = clean.capture;
  const both = useMemo(() => {
    if (!ours?.isOneTrace || !theirs?.isOneTrace) return undefined;
    const title = `${ours.title} with faults, and in grey without`;
    const length = Math.max(ours.length, theirs.length);
    return { ...ours, title, length, waveforms: [ours.trace, theirs.trace], names: ['Faulted', 'Clean'] };
  }, [ours, theirs]);

  const trace = both?.trace;
  const { value, error } = useLatest(
    useMemo(() => trace && (async () => ({ trace, fork: await trace.fork() })), [trace]),
  );
  const busy = [faulted, clean].find(({ status }) => status !== 'done');
  return {
    capture: both ?? ours ?? theirs,
    clean: both && theirs?.trace,
    fork: { value: value?.trace === trace ? value?.fork : undefined, error },
    status: busy?.status ?? 'done',
    progress: busy?.progress,
    error: clean.error ?? faulted.error,
    cancel: () => [clean, faulted].forEach((run) => run.status === 'working' && run.cancel()),
    retry: () => [clean, faulted].forEach((run) => run.retry()),
  };
}
