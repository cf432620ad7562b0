import { type ReactNode, type SubmitEvent, useState } from 'react';
import * as z from 'zod/mini';
import { formatCount } from '../../common/format.ts';
import type { Assignment } from '../../lab/running/assignments/assignment.ts';
import {
  type ClassList,
  labelOf,
  readClassList,
  type Student,
  studentOf,
} from '../../lab/running/assignments/class-list.ts';
import {
  compareClass,
  type Comparison,
  describeEnrolment,
  enrol,
} from '../../lab/running/assignments/enrolment.ts';
import { attempt } from '../ui/attempt.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useKept, useTyped } from '../ui/kept.ts';
import { Field } from '../ui/labelled.tsx';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { ClassTable, ListAsRead } from './ClassTable.tsx';
import { onlySourceOf } from './files.ts';

/** A list that has been read, and has changed nothing yet. */
interface Proposal {
  list: ClassList;
  comparison: Comparison;
}

interface Done {
  before: Assignment;
  after: Assignment;
  changes: string[];
}

function Names({ heading, students }: { heading: string; students: Student[] }): ReactNode {
  if (students.length === 0) return null;
  return (
    <p>
      <strong>
        {heading} ({formatCount(students.length)}):
      </strong>{' '}
      {students.map(labelOf).join('; ')}.
    </p>
  );
}

function Choice({
  list,
  comparison,
  onChoose,
}: Proposal & { onChoose: (removes: boolean) => void }): ReactNode {
  const { added, absent } = comparison;
  return (
    <>
      <ListAsRead list={list} />
      <Names heading="New" students={added} />
      <Names heading="Not in the list" students={absent} />
      <div className="row">
        <button className="primary" onClick={() => onChoose(false)}>
          Take the list{absent.length > 0 && ', and remove nobody'}
        </button>
        {absent.length > 0 && (
          <button onClick={() => onChoose(true)}>
            Take the list, and remove {absent.length > 1 ? `those ${formatCount(absent.length)}` : 'that one'}
          </button>
        )}
      </div>
    </>
  );
}

interface Props {
  assignment: Assignment;
  onChange: (assignment: Assignment) => void;
}

export function Enrolment({ assignment, onChange }: Props): ReactNode {
  const [name, setName] = useTyped('late-name', z.string(), '');
  const [id, setId] = useTyped('late-id', z.string(), '');
  const [done, setDone] = useKept<Done | undefined>('enrolment', undefined);
  const [refusal, setRefusal] = useState<unknown>();
  const reading = useTask<Proposal>('enrolling', [assignment]);
  const proposal = reading.result;

  function apply(comparison: Comparison, removes: boolean): void {
    const after = enrol(assignment, comparison, removes);
    setDone({ before: assignment, after, changes: describeEnrolment(comparison, removes) });
    onChange(after);
  }

  function addOne(event: SubmitEvent): void {
    event.preventDefault();
    const { error } = attempt(() => apply(compareClass(assignment.students, [studentOf(name, id)]), false));
    setRefusal(error);
    if (error) return;
    setName('');
    setId('');
  }

  function read(files: Dropped): void {
    setRefusal(undefined);
    reading.start('Reading', async () => {
      const list = await readClassList(onlySourceOf(files));
      return { list, comparison: compareClass(assignment.students, list.students) };
    });
  }

  return (
    <DropArea className="card stack" onFiles={read}>
      <h2>The class</h2>
      <details>
        <summary>Everyone in it</summary>
        <ClassTable students={assignment.students} label="The class" />
      </details>
      <form className="row late-student" onSubmit={addOne}>
        <Field label="Name">
          <input value={name} onChange={({ target }) => setName(target.value)} />
        </Field>
        <Field label="ID, if there is one">
          <input value={id} onChange={({ target }) => setId(target.value)} />
        </Field>
        <button>Add the student</button>
        <FileButton onFiles={read}>Change the class list</FileButton>
      </form>
      <TaskStatus task={reading} />
      {proposal && (
        <Choice
          {...proposal}
          onChoose={(removes) => setRefusal(attempt(() => apply(proposal.comparison, removes)).error)}
        />
      )}
      <Problem error={refusal} />
      {done?.after === assignment && !proposal && (
        <p className="notice good row" role="status">
          <span>{done.changes.join(' ')} The assignment file has been saved again: keep the new one.</span>
          <button onClick={() => onChange(done.before)}>Undo</button>
        </p>
      )}
    </DropArea>
  );
}
