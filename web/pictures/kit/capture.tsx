// Real traces for a picture, from the page's workers. It is not in index.ts, since it brings the whole lab with it.
import { type ReactNode, useCallback } from 'react';
import type { Job } from '../../../lab/workers/job.ts';
import type { Attempted } from '../../ui/attempt.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { Figure } from './Figure.tsx';
import { WIDTH } from './geometry.ts';
import { Label } from './text.tsx';

/** What `measure` gives, once it has. It runs again when it changes, so keep it stable. */
export function useMeasured<Value>(measure: (job: Job) => Promise<Value>): Attempted<Value> {
  return useLoaded(
    useCallback(
      async (signal: AbortSignal) => {
        const { pool } = await import('../../ui/pool.ts');
        signal.throwIfAborted();
        const job = pool.startJob();
        signal.addEventListener('abort', () => job.end());
        return measure(job).finally(() => job.end());
      },
      [measure],
    ),
  );
}

/** Stands in a picture's place until its traces have come. */
export function Measuring({ height, error }: { height: number; error: unknown }): ReactNode {
  return (
    <Figure
      kind="measured"
      height={height}
      isBusy={!error}
      description="A picture that is empty until its traces have been recorded."
      caption={error instanceof Error ? error.message : 'This takes a moment.'}
    >
      <Label x={WIDTH / 2} y={height / 2} look="note">
        {error ? 'The traces could not be recorded.' : 'Recording traces…'}
      </Label>
    </Figure>
  );
}
