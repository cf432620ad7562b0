import type { ReactNode } from 'react';
import type { FaultOutcome } from '../../lab/evaluation/sweep/sweep.ts';
import { OUTCOME_LOOKS } from './outcomes.ts';

interface Props {
  outcome: FaultOutcome;
  crash: string | null;
  /** What the call did, if that is what a fault is after: "opened the lock". */
  deed?: string;
}

export function Verdict({ outcome, crash, deed }: Props): ReactNode {
  const { name, meaning } = OUTCOME_LOOKS[outcome];
  return (
    <p role="status">
      <strong>{name}.</strong> {crash === null ? meaning : `The device ${crash}`}
      {deed && <strong> It {deed}.</strong>}
    </p>
  );
}
