import { type ReactNode, useCallback, useEffect } from 'react';
import type { Paper } from '../../lab/evaluation/costs/paper.ts';
import { countRuns, measureTables, PAPERS, type PaperTables } from '../../lab/running/tables/tables.ts';
import { describeMethod } from '../../lab/running/tables/wording.ts';
import { Problem } from '../ui/fields.tsx';
import { useKept } from '../ui/kept.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { Tabs } from '../ui/Tabs.tsx';
import { type Task, useTask } from '../ui/Task.tsx';
import { FigureView } from './FigureView.tsx';
import './tables.css';

type Measuring = Task<PaperTables | undefined> & { measure: () => void };

/** It starts when a paper is first shown. */
function useMeasuring(paper: Paper): Measuring {
  const task = useTask<PaperTables | undefined>(`tables of ${paper.name}`);
  const [isBegun, setBegun] = useKept(`tables of ${paper.name} begun`, false);
  const { start } = task;
  const measure = useCallback(() => {
    setBegun(true);
    start('Measuring', async (job, report, show) => {
      let tables;
      for await (tables of measureTables(job, paper)) {
        show(tables);
        // The first runs also pay for starting the workers, and would spoil the estimate.
        if (tables.runsDone > 2 * job.workers.length) report(tables.runsDone / tables.runCount);
      }
      return tables;
    });
  }, [paper, start, setBegun]);
  useEffect(() => {
    if (!isBegun) measure();
  }, [isBegun, measure]);
  return { ...task, measure };
}

function Controls({ paper, measuring }: { paper: Paper; measuring: Measuring }): ReactNode {
  const { result: tables, progress, measure, cancel } = measuring;
  const busy = progress !== undefined;
  const secondsLeft = progress?.secondsLeft;
  const done = tables?.runsDone ?? 0;
  const total = tables?.runCount ?? countRuns(paper);
  const state = busy ? 'Measuring' : done === total ? 'Measured' : 'Stopped';
  return (
    <div className="tables-controls" data-state={state.toLowerCase()}>
      <div>
        <p>
          <strong role="status">{state}</strong>{' '}
          <span className="muted">
            {done} of {total} runs{secondsLeft ? ` · about ${secondsLeft} s left` : ''}
          </span>
        </p>
        <progress value={done} max={total} aria-label="Progress" />
      </div>
      <button onClick={busy ? cancel : measure}>{busy ? 'Cancel' : 'Measure again'}</button>
    </div>
  );
}

function PaperView({ paper }: { paper: Paper }): ReactNode {
  useTitle(`Tables: ${paper.title}`);
  const measuring = useMeasuring(paper);
  const { result: tables, progress, error } = measuring;
  return (
    <>
      <h2>{paper.title}</h2>
      <p className="muted">{paper.source}.</p>
      <Controls {...{ paper, measuring }} />
      <Problem error={error} />
      {tables && <p className="notice">{describeMethod(tables)}</p>}
      {paper.exhibits.map(({ name, title }, index) => {
        const figure = tables?.exhibits[index];
        if (figure) return <FigureView key={name} figure={figure} />;
        return (
          <div key={name} className="card exhibit-head">
            <h3>{title}</h3>
            <span className="muted">{progress ? 'Waiting…' : 'Not measured'}</span>
          </div>
        );
      })}
    </>
  );
}

export default function Tables({ rest }: { rest: string }): ReactNode {
  const paper = rest === '' ? PAPERS[0] : PAPERS.find(({ name }) => name === rest);
  if (!paper) return <NotFound />;
  return (
    <div className="stack tables">
      <h1>What protection costs</h1>
      <p>
        Each paper’s figures, shaded, beside ours. Your browser measures ours now, by running the firmware. A
        row’s name opens what it measured on the scope: for a mean, the first of the calls. Its note says why
        the figures differ.
      </p>
      <Tabs label="Papers" page="tables" tabs={PAPERS} current={paper.name} />
      <PaperView key={paper.name} paper={paper} />
    </div>
  );
}
