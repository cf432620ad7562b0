// What the two forms share in which a lecturer makes a task of their own.
import { type ReactNode, useEffect, useRef } from 'react';
import { UserError } from '../../common/errors.ts';
import { MOST_NAME_LENGTH } from '../../lab/running/assignments/class-list.ts';
import { MOST_QUESTION_LENGTH, type OwnTask } from '../../lab/running/assignments/own-tasks.ts';
import type { Job } from '../../lab/workers/job.ts';
import type { Inputs } from '../ui/kept.ts';
import { Field } from '../ui/labelled.tsx';
import { readCount } from '../ui/number.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { useOwnTasks, withTask } from './chosen-tasks.ts';
import { saveTask } from './files.ts';

export interface Made {
  task: OwnTask;
  /** What the trial showed, in sentences. */
  notes: string[];
}

/** A form, with what changes some of its fields. */
export interface FormProps<Form> {
  form: Form;
  change: (changes: Partial<Form>) => void;
}

/** Undefined for an empty field. */
export function countIn(text: string, what: string): number | undefined {
  const count = readCount(text);
  if (text.trim() === '' || Number.isInteger(count)) return count;
  throw new UserError(`${what} must be a whole number, without a point, and "${text}" is not.`);
}

interface LineProps {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

export function Line({ label, onChange, ...rest }: LineProps): ReactNode {
  return (
    <Field label={label}>
      <input
        {...rest}
        size={1}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

export function WordingFields({ form, change }: FormProps<{ title: string; question: string }>): ReactNode {
  return (
    <>
      <Field label="The task’s title">
        <input
          value={form.title}
          maxLength={MOST_NAME_LENGTH}
          onChange={({ target }) => change({ title: target.value })}
        />
      </Field>
      <Field label="What the students are asked (optional)">
        <textarea
          rows={3}
          value={form.question}
          maxLength={MOST_QUESTION_LENGTH}
          onChange={({ target }) => change({ question: target.value })}
        />
      </Field>
    </>
  );
}

interface TrialProps {
  name: string;
  /** All that the task is made of. */
  inputs: Inputs;
  make: (job: Job, report: (fraction: number, doing: string) => void) => Promise<Made>;
}

/** Tries the task, shows how that went, and then offers to add it to the new assignment. */
export function TaskTrial({ name, inputs, make }: TrialProps): ReactNode {
  const [tasks, setTasks] = useOwnTasks();
  const trial = useTask<Made>(`making a ${name} task`, inputs);
  const { result, error } = trial;
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result ?? error) holder.current?.scrollIntoView({ block: 'nearest' });
  }, [result, error]);

  function add({ task }: Made): void {
    setTasks(withTask(tasks, task));
    location.hash = '#/assignments';
  }

  return (
    <div ref={holder} className="stack">
      <div className="row">
        <button className={result ? '' : 'primary'} onClick={() => trial.start('Trying the task', make)}>
          Try the task
        </button>
      </div>
      <TaskStatus task={trial} />
      {result && (
        <>
          <div className="notice" role="status">
            {result.notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </div>
          <div className="row">
            <button className="primary" onClick={() => add(result)}>
              {tasks.some((task) => task.name === result.task.name)
                ? 'Replace the task of this title'
                : 'Add it to the assignment'}
            </button>
            <button onClick={() => saveTask(result.task)}>Save it as a file</button>
          </div>
        </>
      )}
    </div>
  );
}
