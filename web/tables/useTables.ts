import { useEffect, useState } from 'react';
import type { Paper } from '../../lab/tables/exhibit.ts';
import { measureTables, type PaperTables } from '../../lab/tables/tables.ts';
import { pool, useResumptions } from '../ui/pool.ts';

interface Progress {
  /** As far as they have got. */
  tables?: PaperTables;
  secondsLeft?: number;
  error?: unknown;
}

export interface Measuring extends Progress {
  busy: boolean;
  start: () => void;
  cancel: () => void;
}

/** Whoever follows a row's link and comes back need not wait again. */
const finished = new Map<Paper, PaperTables>();

/** Starts at once, unless this visit has already measured the paper. Leaving the page cancels. */
export function useTables(paper: Paper): Measuring {
  const [progress, setProgress] = useState<Progress>({ tables: finished.get(paper) });
  const [busy, setBusy] = useState(!finished.has(paper));
  const [resumptions, resume] = useResumptions();

  useEffect(() => {
    if (!busy) return;
    const [job, start] = [pool.startJob(resume), performance.now()];
    async function measure(): Promise<void> {
      for await (const tables of measureTables(job, paper)) {
        job.signal.throwIfAborted();
        const { runsDone, runCount } = tables;
        const secondsLeft = Math.ceil(((performance.now() - start) * (runCount / runsDone - 1)) / 1000);
        // The first runs also pay for starting the workers.
        setProgress({ tables, secondsLeft: runsDone > 2 * job.workers.length ? secondsLeft : undefined });
        if (runsDone === runCount) finished.set(paper, tables);
      }
    }
    measure().then(
      () => setBusy(false),
      (error: unknown) => {
        if (job.signal.aborted) return;
        setProgress((before) => ({ ...before, error }));
        setBusy(false);
      },
    );
    return () => job.end();
  }, [paper, busy, resumptions, resume]);

  return {
    ...progress,
    busy,
    start() {
      setProgress({});
      setBusy(true);
    },
    cancel: () => setBusy(false),
  };
}
