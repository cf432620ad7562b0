import type { ReactNode } from 'react';
import { formatCount } from '../../common/format.ts';
import { type Assignment, fileNameOf } from '../../lab/running/assignments/assignment.ts';
import { describeSize, writeHandout } from '../../lab/running/assignments/handout.ts';
import { tasksOf } from '../../lab/running/assignments/task-list.ts';
import { BlobDestination } from '../../lab/traces/export/blob.ts';
import { download } from '../ui/download.ts';
import { Card } from '../ui/labelled.tsx';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { Enrolment } from './Enrolment.tsx';
import { saveAssignment } from './files.ts';
import { takeFocus } from './focus.ts';

interface Props {
  assignment: Assignment;
  onChange: (assignment: Assignment) => void;
  onClose: () => void;
}

export function Handout({ assignment, onChange, onClose }: Props): ReactNode {
  const { title, students } = assignment;
  const tasks = tasksOf(assignment);
  const making = useTask<string>('handout', [assignment]);

  const make = (): void =>
    making.start('Making each student’s files', async (job, report) => {
      const destination = new BlobDestination();
      await writeHandout(job, assignment, await destination.open(), (done) => report(done / students.length));
      job.signal.throwIfAborted();
      const name = fileNameOf(assignment, 'students.zip');
      download(name, destination.blob);
      return name;
    });

  return (
    <>
      <section className="card stack" aria-labelledby="assignment">
        <h2 id="assignment" tabIndex={-1} ref={takeFocus}>
          {title}
        </h2>
        <p className="muted">
          A class of {formatCount(students.length)} · {tasks.map((task) => task.title).join(' · ')}
        </p>
        <p className="notice warn">
          Keep <code>{fileNameOf(assignment, 'secret.json')}</code>, and give it to no student. It holds the
          secret from which every key derives, and nothing can be marked without it.
        </p>
        <div className="row">
          <button onClick={() => saveAssignment(assignment)}>Save it again</button>
          <button onClick={onClose}>Close this assignment</button>
        </div>
      </section>
      <Enrolment assignment={assignment} onChange={onChange} />
      <Card label="Hand out">
        <p>
          The zip has a folder for each student, with their traces, C and instructions, and no key, seed or
          solution. Give each student only their own folder, and the address of this LeakLab.
        </p>
        <div className="row">
          <button className="primary" onClick={make}>
            Make the students’ files
          </button>
          <span className="muted">About {describeSize(tasks, students.length)}</span>
        </div>
        <TaskStatus task={making} />
        {making.result && (
          <p className="notice good" role="status">
            Saved as <code>{making.result}</code>.
          </p>
        )}
      </Card>
    </>
  );
}
