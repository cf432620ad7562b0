// A step's options and its answer, as a slide, the notes and a handout show them.
import type { ReactNode } from 'react';
import { type Answer, isWriting, type Step } from '../../lessons/lesson.ts';
import type { Option } from '../../lessons/options.ts';
import { Inline } from '../prose/prose.tsx';
import './answers.css';

interface ChoicesProps {
  options: Option[];
  showsRight: boolean;
  /** A step's second list has numbers, so that the class can tell its options from the first's. */
  isNumbered?: boolean;
}

export function Choices({ options, showsRight, isNumbered }: ChoicesProps): ReactNode {
  return (
    <ol className="choices" data-numbered={isNumbered}>
      {options.map(({ value, label, isRight }) => (
        <li key={value} data-right={showsRight && isRight}>
          <Inline text={label} />
          {showsRight && isRight && ' ✓'}
        </li>
      ))}
    </ol>
  );
}

/** What is marked on the scope needs no words, and code is shown beside them. */
export function spellAnswer(task: Step['task'], answer: Answer): string | undefined {
  if (task.kind === 'range' || task.kind === 'sample' || isWriting(task)) return undefined;
  if (typeof answer === 'number') return `${answer} ${task.kind === 'number' ? task.unit : ''}`;
  const text = [answer]
    .flat()
    .filter((each) => typeof each === 'string')
    .join(' ');
  return task.kind === 'choice' ? task.options[text] : `\`${text}\``;
}

/** The lines that are not the starting code's are marked. */
export function Listing({ source, start = source }: { source: string; start?: string }): ReactNode {
  const given = new Set(start.split('\n'));
  return (
    <pre className="listing">
      {source
        .trimEnd()
        .split('\n')
        .map((line, index) => {
          const Line = given.has(line) ? 'span' : 'mark';
          return <Line key={index}>{`${line}\n`}</Line>;
        })}
    </pre>
  );
}

/** For the lecturer, without a run. A choice needs none: its right option is ticked. */
export function Solution({ step: { task, solution } }: { step: Step }): ReactNode {
  if (task.kind === 'choice') return null;
  if (isWriting(task) && typeof solution === 'string')
    return (
      <>
        <p>
          <strong>One answer</strong>, with its new lines marked. Any other code that works passes too.
        </p>
        <Listing source={solution} start={task.start} />
      </>
    );
  const words = typeof solution === 'function' ? undefined : spellAnswer(task, solution);
  return (
    <p>
      <strong>{words ? 'An answer that passes:' : 'The answer'}</strong>{' '}
      {words ? (
        <Inline text={words} />
      ) : (
        'is read off the bench, and may differ with each student’s key. The hints say how.'
      )}
    </p>
  );
}

export function Hints({ step: { hints } }: { step: Step }): ReactNode {
  return hints.map((hint, index) => (
    <p key={hint}>
      <strong>Hint {index + 1}.</strong> <Inline text={hint} />
    </p>
  ));
}
