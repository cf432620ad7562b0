import { type ReactNode, useCallback, useState } from 'react';
import type { Experiment } from '../../lab/core/experiment.ts';
import { lacksImage, withImage } from '../../lab/running/images.ts';
import { Problem } from '../ui/fields.tsx';
import { pool } from '../ui/pool.ts';
import { useLoaded } from '../ui/useLoaded.ts';

interface Props {
  experiment?: Experiment;
  /** Whether an error in the code is told here, and not by a run that has the same one. */
  tellsErrors: boolean;
  children: (experiment?: Experiment) => ReactNode;
}

/** Draws its children once the experiment can go to a worker: for a device with the user's C, once that is compiled. */
export function WithImage({ experiment, tellsErrors, children }: Props): ReactNode {
  const lacking = experiment && lacksImage(experiment) ? experiment : undefined;
  const [fetched, setFetched] = useState(1);
  const { value, error } = useLoaded(
    useCallback(
      async (signal: AbortSignal) => {
        if (!lacking) return undefined;
        const job = pool.startJob();
        signal.addEventListener('abort', () => job.end());
        return withImage(job, lacking, setFetched).finally(() => job.end());
      },
      [lacking],
    ),
  );
  if (!lacking || value) return children(value ?? experiment);
  if (error) return tellsErrors && <Problem error={error} />;
  const doing = fetched < 1 ? 'Fetching Clang, which is needed only once' : 'Compiling';
  return (
    <div className="field" role="status">
      <span className="muted">{doing}…</span>
      <progress value={fetched < 1 ? fetched : undefined} aria-label={doing} />
    </div>
  );
}
