import { type ReactNode, useCallback } from 'react';
import type { Paper } from '../../lab/evaluation/costs/paper.ts';
import { keptTables } from '../../lab/running/kept/kept.ts';
import { countRuns, measureTables, type PaperTables } from '../../lab/running/tables/tables.ts';
import { describeMethod } from '../../lab/running/tables/wording.ts';
import { Problem } from '../ui/fields.tsx';
import { type Task, useTask } from '../ui/Task.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { FigureView } from './FigureView.tsx';
import './tables.css';

function describeState({
  result,
  progress,
}: Task<PaperTables | undefined>): 'kept' | 'measuring' | 'measured' | 'stopped' {
  if (progress) return 'measuring';
  if (!result) return 'kept';
  return result.runsDone === result.runCount ? 'measured' : 'stopped';
}

const STATES = {
  kept: 'Measured beforehand',
  measuring: 'Measuring',
  measured: 'Measured in this browser',
  stopped: 'Stopped',
};

function Controls({ paper, task }: { paper: Paper; task: Task<PaperTables | undefined> }): ReactNode {
  const { result: tables, progress, start, cancel } = task;
  const state = describeState(task);
  const done = tables?.runsDone ?? 0;
  const total = tables?.runCount ?? countRuns(paper);

  function measure(): void {
    start('Measuring', async (job, report, show) => {
      let latest;
      for await (latest of measureTables(job, paper)) {
        show(latest);
        // The first runs also pay for starting the workers, and would spoil the estimate.
        if (latest.runsDone > 2 * job.workers.length) report(latest.runsDone / latest.runCount);
      }
      return latest;
    });
  }

  return (
    <div className="tables-controls" data-state={state}>
      <div>
        <p>
          <strong role="status">{STATES[state]}</strong>{' '}
          <span className="muted">
            · {done} of {total} runs repeated here
            {progress?.secondsLeft ? ` · about ${progress.secondsLeft} s left` : ''}
          </span>
        </p>
        <progress value={done} max={total} aria-label="Progress" />
      </div>
      <button onClick={progress ? cancel : measure}>{progress ? 'Cancel' : 'Measure again'}</button>
    </div>
  );
}

/** A paper's figures beside ours. Each that is measured again takes the place of the one that was kept. */
export default function Tables({ paper }: { paper: Paper }): ReactNode {
  const { value: kept, error } = useLoaded(useCallback(() => keptTables(paper.name), [paper]));
  const task = useTask<PaperTables | undefined>(`tables of ${paper.name}`);
  return (
    <div className="stack tables">
      <h2>What it costs</h2>
      <p>
        The paper’s figures are shaded. Ours come from running the firmware. A row’s name opens what it
        measured on the scope: for a mean, the first of the calls. Its note says why the figures differ.
      </p>
      <Controls paper={paper} task={task} />
      <Problem error={error ?? task.error} />
      {kept && <p className="notice">{describeMethod(task.result ?? kept)}</p>}
      {kept?.exhibits.map((figure, index) => (
        <FigureView key={figure.name} figure={task.result?.exhibits[index] ?? figure} />
      ))}
    </div>
  );
}
