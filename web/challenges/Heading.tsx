// What both kinds of challenge show at their top.
import type { ReactNode } from 'react';
import { type Challenge, GRADES } from '../../lessons/challenges/challenge.ts';
import { Terms } from './Terms.tsx';

export function Grade({ grade }: Pick<Challenge, 'grade'>): ReactNode {
  return (
    <span className="grade">
      <span aria-hidden>{'●'.repeat(GRADES.indexOf(grade) + 1).padEnd(GRADES.length, '○')}</span> {grade}
    </span>
  );
}

interface Props extends Pick<Challenge, 'title' | 'part' | 'grade' | 'story'> {
  attempts: number;
  isSolved: boolean;
  terms: Record<string, string>;
  children?: ReactNode;
}

export function Heading({
  title,
  part,
  grade,
  story,
  attempts,
  isSolved,
  terms,
  children,
}: Props): ReactNode {
  return (
    <section className="card stack challenge-request" aria-labelledby="challenge">
      <p className="row label">
        <a href="#/challenges">All challenges</a>
        <span>{part}</span>
        <Grade grade={grade} />
        {attempts > 0 && <span>Attempts: {attempts}</span>}
        {isSolved && <strong>✓ Solved</strong>}
      </p>
      <h1 id="challenge">{title}</h1>
      <p>{story}</p>
      <Terms terms={terms} />
      {children}
    </section>
  );
}
