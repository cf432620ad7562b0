import { lazy, type ReactNode, Suspense, useState } from 'react';
import type { Setup } from '../../lab/experiment/setup.ts';
import { Action } from '../ui/fields.tsx';

const PredictionEditor = lazy(async () => ({
  default: (await import('../sandbox/PredictionEditor.tsx')).PredictionEditor,
}));

const EXAMPLE = 'weight(sbox(input ^ guess))';

/** Lets the user put a function of their own in place of the attack's prediction. */
export function OwnPrediction({
  setup,
  onChange,
}: {
  setup: Setup;
  onChange: (setup: Setup) => void;
}): ReactNode {
  const [draft, setDraft] = useState(setup.prediction ?? EXAMPLE);
  const [open, setOpen] = useState(setup.prediction !== null);
  const apply = (): void => onChange({ ...setup, prediction: draft, options: {} });
  return (
    <details className="card" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Your own prediction{setup.prediction !== null && ' (in use)'}</summary>
      {open && (
        <div className="stack">
          <Suspense fallback={<p className="muted">Loading the editor…</p>}>
            <PredictionEditor label="Your prediction" value={draft} onChange={setDraft} onSubmit={apply} />
          </Suspense>
          <div className="row">
            <Action enabled={draft !== setup.prediction} onClick={apply}>
              Use this prediction
            </Action>
            <Action
              enabled={setup.prediction !== null}
              onClick={() => onChange({ ...setup, prediction: null })}
            >
              Use the built-in one
            </Action>
          </div>
        </div>
      )}
    </details>
  );
}
