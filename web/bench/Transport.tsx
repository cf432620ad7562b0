import { type ReactNode, useEffect, useState } from 'react';
import { sumOf } from '../../common/arrays.ts';
import { countOf, formatCount } from '../../common/format.ts';
import { isAttack } from '../../lab/core/analysis.ts';
import { frameAt, type Playback } from '../../lab/running/playback/playback.ts';
import { describeSpent } from '../../lab/running/scripting/frame.ts';
import { Action } from '../ui/fields.tsx';
import { DWELL_MS, useComparisonState } from './useComparison.ts';

/** From how fast the work has gone since it was last started. */
function useSecondsLeft(comparison: Playback, busy: boolean): number | undefined {
  const [seconds, setSeconds] = useState<number>();
  useEffect(() => {
    if (!busy) return;
    const start = performance.now();
    const first = comparison.state.progress;
    let last = { time: start, progress: first };
    const timer = setInterval(() => {
      const now = { time: performance.now(), progress: comparison.state.progress };
      if (now.progress <= last.progress) return;
      setSeconds(
        Math.ceil(((1 - now.progress) * (now.time - last.time)) / (now.progress - last.progress) / 1000),
      );
      last = now;
    }, 1000);
    return () => {
      clearInterval(timer);
      setSeconds(undefined);
    };
  }, [comparison, busy]);
  return seconds;
}

const formatWait = (seconds: number): string =>
  seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;

const singular = (unit: string): string => unit.replace(/ies$/, 'y').replace(/(?<=ch)es$|s$/, '');

const UNITS: Partial<Record<string, string>> = { timing: 'tries', 'pin-alarm': 'tries', game: 'queries' };

function describeCount({ state: { sides, shown, taken, activity, shots = 0 }, analysis }: Playback): string {
  const frames = sides.map((side) => frameAt(side, shown));
  const [first] = frames;
  if (analysis.name === 'script') {
    const runs = frames.filter((frame) => frame?.view === 'script');
    const most = (counts: number[]): number => Math.max(0, ...counts);
    const spent = {
      traces: most(runs.map(({ traces }) => traces)),
      calls: most(runs.map(({ calls }) => calls)),
    };
    return runs.length > 0 ? `Used ${describeSpent(spent)}` : 'Not run yet';
  }
  if (analysis.name === 'success')
    return first?.view === 'success' ? `${first.runsDone} of ${first.runsTotal} attacks` : 'No attacks yet';
  if (analysis.name === 'garbling')
    return first?.view === 'garbling' ? `Step ${first.step} of ${first.stepCount}` : 'No steps yet';
  if (analysis.name === 'constant-time')
    return first?.view === 'constancy' ? `${countOf(first.calls, 'call')} followed` : 'No calls yet';
  if (analysis.name === 'cycles') return first ? 'Counted' : 'Not counted yet';
  if (analysis.name === 'sweep') {
    const sweeps = frames.filter((frame) => frame?.view === 'faults');
    const sum = (counts: number[]): string => formatCount(sumOf(counts));
    const made = sweeps.map(({ tries }) => tries.length);
    const planned = sweeps.map(({ total }) => total);
    return sweeps.length > 0 ? `${sum(made)} of ${sum(planned)} tries` : 'No tries yet';
  }
  const calls = sides[0]?.experiment?.device.oneTime ? 'tokens' : 'calls';
  const unit =
    UNITS[analysis.name] ??
    (first && 'spent' in first ? first.spent : isAttack(analysis) && analysis.active ? calls : 'traces');
  // One step of a fault attack can be hundreds of calls.
  const underWay = activity !== 'idle' && shown === taken ? shots : 0;
  const traces = Math.max(
    underWay,
    ...frames.map((frame) => (frame && 'traces' in frame ? frame.traces : 0)),
  );
  const most = sides[0]?.traceCount ?? 0;
  return `${formatCount(traces)} of ${formatCount(most)} ${most === 1 ? singular(unit) : unit}`;
}

/** Step, Run, Pause, Back and Reset, with the counter that both devices share. */
export function Transport({
  comparison,
  count = describeCount(comparison),
  children,
}: {
  comparison: Playback;
  count?: string;
  children?: ReactNode;
}): ReactNode {
  const { activity, shown, taken, finished, progress } = useComparisonState(comparison);
  const busy = activity !== 'idle';
  const running = activity === 'running';
  const atEnd = finished && shown === taken;
  // A leakage test can take minutes, so the button says that what is done will be kept.
  const isMidway = comparison.analysis.name === 'tvla' && taken > 0 && !finished;
  const secondsLeft = useSecondsLeft(comparison, busy);

  return (
    <div
      className="transport"
      role="group"
      aria-label="Run the analysis"
      data-state={busy ? 'busy' : atEnd ? 'finished' : 'idle'}
    >
      <div className="row">
        <Action
          className="primary transport-run"
          enabled={!atEnd}
          onClick={() => (running ? comparison.pause() : void comparison.run(DWELL_MS))}
        >
          {running ? 'Pause' : isMidway ? 'Resume' : 'Run'}
        </Action>
        <Action enabled={!atEnd && !busy} onClick={() => void comparison.step()}>
          Step
        </Action>
        <Action enabled={shown > 0} onClick={() => comparison.back()}>
          Back
        </Action>
        <Action enabled={taken > 0 || finished} onClick={() => comparison.reset()}>
          Reset
        </Action>
      </div>
      <div className="transport-count">
        <span>
          <strong>{count}</strong>
          {busy && secondsLeft !== undefined && (
            <span className="muted"> · about {formatWait(secondsLeft)} left</span>
          )}
        </span>
        <progress value={busy ? progress || undefined : taken === 0 ? 0 : progress} aria-label="Progress" />
      </div>
      <Action className="quiet" enabled={busy} onClick={() => comparison.cancel()}>
        Cancel
      </Action>
      {children}
    </div>
  );
}
