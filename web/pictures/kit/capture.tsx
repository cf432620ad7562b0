// Real traces for a picture, from the page's workers. It is not in index.ts, since it brings the whole lab with it.
import { type ReactNode, useCallback, useState } from 'react';
import type { Job } from '../../../lab/workers/job.ts';
import type { Attempted } from '../../ui/attempt.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { Figure } from './Figure.tsx';
import { WIDTH } from './geometry.ts';
import { Label } from './text.tsx';

/**
 * What `measure` gives, once it has. It runs again when it changes, so keep it stable. Meanwhile the
 * last value stays, so that the page keeps still: a value must hold any setting that its picture names.
 */
export function useMeasured<Value>(measure: (job: Job) => Promise<Value>): Attempted<Value> {
  const [last, setLast] = useState<Value>();
  const { error } = useLoaded(
    useCallback(
      async (signal: AbortSignal) => {
        const { pool } = await import('../../ui/pool.ts');
        signal.throwIfAborted();
        const job = pool.startJob();
        signal.addEventListener('abort', () => job.end());
        const value = await measure(job).finally(() => job.end());
        if (!signal.aborted) setLast(value);
      },
      [measure],
    ),
  );
  return error ? { error } : { value: last };
}

/** Stands in a picture's place until its traces have come. */
export function Measuring({ height, error }: { height: number; error: unknown }): ReactNode {
  return (
    <Figure
      kind="measured"
      height={height}
      isBusy={!error}
      description="A picture that is empty until its traces have been recorded."
      caption="The firmware runs here, in your browser."
      says={error instanceof Error ? error.message : 'This takes a moment.'}
    >
      <Label x={WIDTH / 2} y={height / 2} look="note">
        {error ? 'The traces could not be recorded.' : 'Recording traces…'}
      </Label>
    </Figure>
  );
}
