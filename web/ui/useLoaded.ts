import { useEffect, useState } from 'react';
import type { Attempted } from './attempt.ts';

/** The result of `load`, once there is one. It runs again when it changes, so keep it stable. */
export function useLoaded<Value>(load: (signal: AbortSignal) => Promise<Value>): Attempted<Value> {
  const [result, setResult] = useState<Attempted<Value> & { of?: unknown }>({});
  useEffect(() => {
    const leaving = new AbortController();
    const settle = (loaded: Attempted<Value>): void => {
      if (!leaving.signal.aborted) setResult({ ...loaded, of: load });
    };
    load(leaving.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
    return () => leaving.abort();
  }, [load]);
  return result.of === load ? result : {};
}
