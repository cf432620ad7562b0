import { type ReactNode, useMemo, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { type Assignment, newAssignment } from '../../lab/running/assignments/assignment.ts';
import {
  type ClassList,
  MOST_NAME_LENGTH,
  parseClassList,
  readClassList,
} from '../../lab/running/assignments/class-list.ts';
import { TASK_NAMES, TASKS } from '../../lab/running/assignments/exercises.ts';
import { describeSize } from '../../lab/running/assignments/handout.ts';
import { attempt, type Attempted } from '../ui/attempt.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useKept, useTyped } from '../ui/kept.ts';
import { Field } from '../ui/labelled.tsx';
import { ListAsRead } from './ClassTable.tsx';
import { onlySourceOf } from './files.ts';

export function NewAssignment({ onCreate }: { onCreate: (assignment: Assignment) => void }): ReactNode {
  const [title, setTitle] = useTyped('assignment-title', z.string(), '');
  const [tasks, setTasks] = useTyped('assignment-tasks', z.array(z.enum(TASK_NAMES)), ['first-round']);
  const [pasted, setPasted] = useTyped('assignment-class', z.string(), '');
  const [fromFile, setFromFile] = useKept<Attempted<ClassList> | undefined>(
    'assignment class file',
    undefined,
  );
  const [refusal, setRefusal] = useState<unknown>();
  const fromText = useMemo(
    (): Attempted<ClassList> => (pasted.trim() ? attempt(() => parseClassList(pasted)) : {}),
    [pasted],
  );
  const list = fromFile ?? fromText;

  function paste(text: string): void {
    setPasted(text);
    setFromFile(undefined);
  }

  async function open(files: Dropped): Promise<void> {
    try {
      setFromFile({ value: await readClassList(onlySourceOf(files)) });
      setPasted('');
    } catch (error) {
      setFromFile({ error });
    }
  }

  function create(): void {
    if (!list.value) throw new UserError('Give the class list first.');
    onCreate(newAssignment(title, tasks, list.value.students));
  }

  return (
    <DropArea className="card stack" onFiles={(files) => void open(files)}>
      <h2>Set a new one</h2>
      <Field label="Title">
        <input
          value={title}
          maxLength={MOST_NAME_LENGTH}
          placeholder="such as Lab 2"
          onChange={({ target }) => setTitle(target.value)}
        />
      </Field>
      <Field label="Class list: paste it from a spreadsheet with its headings, or type a name on each line">
        <textarea rows={4} spellCheck={false} value={pasted} onChange={({ target }) => paste(target.value)} />
      </Field>
      <div className="row">
        <FileButton onFiles={(files) => void open(files)}>Or choose a CSV file</FileButton>
      </div>
      <Problem error={list.error} />
      {list.value && <ListAsRead list={list.value} />}
      <fieldset className="assignment-tasks">
        <legend className="label">Tasks: each is one trace file, and they count equally</legend>
        {TASKS.map(({ name, title: called, teaches, settings }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={tasks.includes(name)}
              onChange={({ target }) =>
                setTasks(target.checked ? [...tasks, name] : tasks.filter((each) => each !== name))
              }
            />
            <span>
              {called}{' '}
              <span className="muted">
                {teaches} {formatCount(settings.traces)} traces.
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      <div className="row">
        <button className="primary" onClick={() => setRefusal(attempt(create).error)}>
          Create and save the assignment
        </button>
        {list.value && tasks.length > 0 && (
          <span className="muted">
            The students’ files will take about {describeSize(tasks, list.value.students.length)}.
          </span>
        )}
      </div>
      <Problem error={refusal} />
    </DropArea>
  );
}
