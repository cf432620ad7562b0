import type { ReactNode } from 'react';
import type { Challenge } from '../../lessons/challenges/challenge.ts';
import { Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';
import { AttackDesk } from './AttackDesk.tsx';
import { Heading } from './Heading.tsx';
import { useRecord } from './record.ts';
import { termsOf } from './Terms.tsx';

export function ChallengePage({ challenge }: { challenge: Challenge }): ReactNode {
  useTitle(challenge.title);
  const { record, change, error } = useRecord(challenge);
  if (!record) return <p className="muted">Loading…</p>;
  return (
    <div className="stack">
      <Heading {...challenge} attempts={record.attempts} isSolved={record.passed} terms={termsOf(challenge)}>
        <Problem error={error} />
      </Heading>
      <AttackDesk
        challenge={challenge}
        onRecord={change}
        onward={<a href="#/challenges">Choose another challenge</a>}
      />
    </div>
  );
}
