// Where the student gives a prediction or an answer.
import { type ReactNode, useId, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import type { Answer, BenchStep, Task } from '../../lessons/lesson.ts';
import { type Option, taskOptions } from '../../lessons/options.ts';
import { Inline } from '../prose/prose.tsx';
import { LazyEditor } from '../sandbox/LazyEditor.tsx';
import { readCount, readNumber } from '../ui/number.ts';

const VERBATIM = { autoComplete: 'off', autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false };

interface OptionsProps {
  options: Option[];
  value?: string;
  locked?: boolean;
  onChange: (value: string) => void;
}

export function Options({ options, value, locked, onChange }: OptionsProps): ReactNode {
  const name = useId();
  return options.map(({ value: option, label }) => (
    <label key={option} className="option">
      <input
        type="radio"
        name={name}
        value={option}
        checked={option === value}
        disabled={locked}
        onChange={() => onChange(option)}
      />
      <span>
        <Inline text={label} />
      </span>
    </label>
  ));
}

interface TaskProps {
  step: BenchStep;
  answer?: Answer;
  onAnswer: (answer?: Answer) => void;
  onSubmit: () => void;
}

function NumberInput({
  task: { unit, least, fractions },
  answer,
  onAnswer,
}: Pick<TaskProps, 'answer' | 'onAnswer'> & { task: Extract<Task, { kind: 'number' }> }): ReactNode {
  const [typed, setTyped] = useState('');
  // The unit may be typed too, as in "73%".
  const read = (text: string): number | undefined =>
    (fractions ? readNumber : readCount)(text.replace(unit, ''));
  const shown = typeof answer === 'number' && read(typed) !== answer ? String(answer) : typed;
  function type(text: string): void {
    setTyped(text);
    onAnswer(read(text));
  }
  return (
    <label className="row">
      <input
        // A phone’s keypads for numbers have no minus.
        inputMode={least < 0 ? 'text' : fractions ? 'decimal' : 'numeric'}
        size={8}
        autoComplete="off"
        value={shown}
        onChange={({ target }) => type(target.value)}
      />
      {unit}
    </label>
  );
}

const faultsIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

/** Shows what was aimed on the bench, and takes the same typed. */
function FaultsInput({
  example,
  answer,
  onAnswer,
}: Pick<TaskProps, 'answer' | 'onAnswer'> & { example: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const aimed = Array.isArray(answer) ? answer.join(' ') : '';
  function type(text: string): void {
    setTyped(text);
    onAnswer(faultsIn(text));
  }
  return (
    <label className="field">
      <input
        {...VERBATIM}
        value={faultsIn(typed).join(' ') === aimed ? typed : aimed}
        onChange={({ target }) => type(target.value)}
      />
      <span className="muted">
        Aim on the bench, or type a fault such as <code>{example}</code>.
      </span>
    </label>
  );
}

export function TaskInput({ step, answer, onAnswer, onSubmit }: TaskProps): ReactNode {
  const { task } = step;
  const text = typeof answer === 'string' ? answer : undefined;
  switch (task.kind) {
    case 'choice':
      return <Options options={taskOptions(step)} value={text} onChange={onAnswer} />;
    case 'number':
      return <NumberInput task={task} answer={answer} onAnswer={onAnswer} />;
    case 'text':
      return (
        <label className="row">
          <input
            size={12}
            {...VERBATIM}
            value={text ?? ''}
            onChange={({ target }) => onAnswer(target.value)}
          />
          <span className="muted">{task.form}</span>
        </label>
      );
    case 'code':
      return (
        <LazyEditor label="Your prediction" value={text ?? ''} onChange={onAnswer} onSubmit={onSubmit} />
      );
    case 'faults':
      return (
        <FaultsInput example={`${task.effects[0] ?? 'skip'}@c:10`} answer={answer} onAnswer={onAnswer} />
      );
    case 'range':
      return (
        <output className="muted">
          {typeof answer === 'object' && 'from' in answer
            ? `You have marked ${formatCount(answer.to - answer.from)} cycles.`
            : 'Nothing is marked on the scope yet.'}
        </output>
      );
    case 'sample':
      return (
        <output className="muted">
          {typeof answer === 'number' ? 'The cursor is on the trace.' : 'The cursor is not on the trace yet.'}
        </output>
      );
  }
}
