import { type ReactNode, useMemo, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { countOf } from '../../common/format.ts';
import { type Assignment, newAssignment } from '../../lab/running/assignments/assignment.ts';
import {
  type ClassList,
  MOST_NAME_LENGTH,
  parseClassList,
  readClassList,
} from '../../lab/running/assignments/class-list.ts';
import { TASK_NAMES } from '../../lab/running/assignments/exercises.ts';
import { describeSize } from '../../lab/running/assignments/handout.ts';
import { tasksOf } from '../../lab/running/assignments/task-list.ts';
import { DEFENCES } from '../../lessons/challenges/defences.ts';
import { attempt, type Attempted } from '../ui/attempt.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useKept, useTyped } from '../ui/kept.ts';
import { Field } from '../ui/labelled.tsx';
import { useOwnTasks } from './chosen-tasks.ts';
import { ListAsRead } from './ClassTable.tsx';
import { onlySourceOf } from './files.ts';
import { TaskChoice } from './TaskChoice.tsx';

export function NewAssignment({ onCreate }: { onCreate: (assignment: Assignment) => void }): ReactNode {
  const [title, setTitle] = useTyped('assignment-title', z.string(), '');
  const [ticked, setTicked] = useTyped('assignment-tasks', z.array(z.string()), ['first-round']);
  const [own] = useOwnTasks();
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
  const tasks = [
    ...TASK_NAMES.filter((name) => ticked.includes(name)),
    ...DEFENCES.map(({ defence }) => defence).filter(({ name }) => ticked.includes(name)),
    ...own,
  ];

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
      <TaskChoice ticked={ticked} onChange={setTicked} />
      <div className="row">
        <button className="primary" onClick={() => setRefusal(attempt(create).error)}>
          Create and save the assignment
        </button>
        {list.value && tasks.length > 0 && (
          <span className="muted">
            {countOf(tasks.length, 'task')}
            {tasks.length > 1 && ', which count equally'}. The students’ files will take about{' '}
            {describeSize(tasksOf({ tasks }), list.value.students.length)}.
          </span>
        )}
      </div>
      <Problem error={refusal} />
    </DropArea>
  );
}
