import { useReducer } from 'react';
import { Pool } from '../../lab/workers/pool.ts';

/** The page's workers, which start with the first job. Attacks have one of their own, so that none can freeze the page. */
export const pool = new Pool(undefined, true);

document.addEventListener('visibilitychange', () => {
  if (!document.hidden) void pool.checkWorkers();
});

/** For an effect that holds a job: it depends on the count, and gives the function to `startJob`. */
export function useResumptions(): [number, () => void] {
  return useReducer((count) => count + 1, 0);
}
