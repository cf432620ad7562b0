import type { ReactNode } from 'react';
import type { AttackStep } from '../../../lab/core/steps.ts';
import { Captioned } from '../../ui/labelled.tsx';

export function Verdict({ tone, children }: { tone?: 'good' | 'warn'; children: ReactNode }): ReactNode {
  return <p className={`notice verdict ${tone ?? ''}`}>{children}</p>;
}

/** Any byte that is not plain text shows as a dot. */
export function asText(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes).replace(/[^ -~]/g, '·');
}

/** What the attack has found, and the use of its key. Until it `isOver`, only where it stands. */
export function Outcome({ step, isOver = true }: { step: AttackStep; isOver?: boolean }): ReactNode {
  const { confirmed, success, explanation, message, isUnchecked } = step;
  const isBroken = confirmed || success === true;
  if (!isOver) return <Verdict>{explanation}</Verdict>;
  return (
    <>
      <Verdict tone={isBroken ? 'good' : undefined}>
        <strong>{isBroken ? 'Broken.' : isUnchecked ? 'Not confirmed.' : 'Not broken.'}</strong> {explanation}
      </Verdict>
      {message && (
        <Captioned label="An intercepted message, decrypted with this key">
          <p className="message" data-readable={confirmed}>
            {asText(message)}
          </p>
        </Captioned>
      )}
    </>
  );
}
