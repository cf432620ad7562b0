import { createContext, lazy, type ReactNode, Suspense, use } from 'react';
import type { Frame } from '../../../lab/running/analyses.ts';
import { lacksImage } from '../../../lab/running/images.ts';
import type { ViewProps } from './props.ts';

const FaultMap = lazy(() => import('../../scope/FaultMap.tsx'));

/** What the page does with a fault that is picked on a map, and the words on the button for it. */
export interface FaultTaker {
  label: string;
  /** `nearMiss` is the input in hex, where the map is not of the experiment's own. */
  onTake: (faults: string[], side: number, nearMiss: string | null) => void;
}

export const FaultTakerContext = createContext<FaultTaker | undefined>(undefined);

/** It is there before the first try, with the clean trace and empty lanes. */
export function FaultsView({ side, sides, frame }: ViewProps<Frame | undefined>): ReactNode {
  const taker = use(FaultTakerContext);
  if (!side.experiment || lacksImage(side.experiment)) return null;
  return (
    <Suspense fallback={<p className="muted">Loading the fault map…</p>}>
      <FaultMap
        experiment={side.experiment}
        label={`Fault map of ${side.title}`}
        result={frame?.view === 'faults' ? frame : undefined}
        take={
          taker && {
            label: taker.label,
            onTake: (faults, nearMiss) => taker.onTake(faults, sides.indexOf(side), nearMiss),
          }
        }
      />
    </Suspense>
  );
}
