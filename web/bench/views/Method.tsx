import type { ReactNode } from 'react';

export function Method({ guessed, predicted }: { guessed: string; predicted: string }): ReactNode {
  return (
    <dl className="method">
      <dt className="label">Guessed</dt>
      <dd>{guessed}</dd>
      <dt className="label">Predicted</dt>
      <dd>{predicted}</dd>
    </dl>
  );
}
