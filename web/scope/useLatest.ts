import { useEffect, useRef, useState } from 'react';
import { Cancellation } from '../../lab/workers/protocol.ts';
import type { Attempted } from '../ui/attempt.ts';

/**
 * The latest answer to a question that changes faster than a worker can reply. One is asked at a time,
 * those that go stale while they wait are dropped, and the last answer stands until the next has come.
 */
export function useLatest<Value>(ask: (() => Promise<Value>) | undefined): Attempted<Value> {
  const [answer, setAnswer] = useState<Attempted<Value>>({});
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let isStale = false;
    turn.current = turn.current.then(async () => {
      if (isStale) return;
      try {
        setAnswer({ value: await ask?.() });
      } catch (error) {
        if (!(error instanceof Cancellation)) setAnswer({ error });
      }
    });
    return () => void (isStale = true);
  }, [ask]);
  return ask ? answer : {};
}
