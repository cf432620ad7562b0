import type { ReactNode } from 'react';
import type { FaultOutcome } from '../../lab/evaluation/sweep/sweep.ts';
import { describeOutcome, OUTCOME_LOOKS } from './outcomes.ts';

interface Props {
  outcome: FaultOutcome;
  crash: string | null;
  /** What the call did, if that is what a fault is after: "opened the lock". */
  deed?: string;
}

export function Verdict({ outcome, crash, deed }: Props): ReactNode {
  return (
    <p role="status">
      <strong>{OUTCOME_LOOKS[outcome].name}.</strong> {describeOutcome(outcome, crash)}
      {deed && <strong> It {deed}.</strong>}
    </p>
  );
}
