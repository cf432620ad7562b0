import type { ReactNode } from 'react';
import { ASSIGNMENT, type Assignment } from '../../lab/running/assignments/assignment.ts';
import { readDocument } from '../../lab/running/assignments/documents.ts';
import { gather, type Gathered } from '../../lab/running/assignments/gathering.ts';
import { sampleAssignment, sampleHandIns } from '../../lab/running/assignments/sample.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { useKept } from '../ui/kept.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { Cheating } from './Cheating.tsx';
import { DefenceTaskForm } from './DefenceTask.tsx';
import { onlySourceOf, saveAssignment } from './files.ts';
import { FirmwareTaskForm } from './FirmwareTask.tsx';
import { Handout } from './Handout.tsx';
import { Marking } from './Marking.tsx';
import { NewAssignment } from './NewAssignment.tsx';
import './assignments.css';

function Opening({ onOpen }: { onOpen: (assignment: Assignment, handIns?: Gathered[]) => void }): ReactNode {
  const task = useTask('opening an assignment');
  const open = (files: Dropped): void =>
    task.start('Reading', async () => onOpen(await readDocument(ASSIGNMENT, onlySourceOf(files))));
  const openSample = (): void =>
    task.start('Making the sample', async () => {
      const sample = sampleAssignment();
      onOpen(sample, await gather(sampleHandIns(sample).map((file) => sourceOfBlob(file.name, file))));
    });
  return (
    <DropArea className="card stack" onFiles={open}>
      <h2>Mark one that you have set</h2>
      <p>
        First open its assignment file, whose name ends in <code>secret.json</code>. Then you can drop in the
        hand-ins, or make the students’ files again.
      </p>
      <div className="row">
        <FileButton onFiles={open}>Open an assignment file</FileButton>
        <button onClick={openSample}>See a sample class</button>
      </div>
      <TaskStatus task={task} />
    </DropArea>
  );
}

function Overview(): ReactNode {
  useTitle('Assignments');
  const [assignment, setAssignment] = useKept<Assignment | undefined>('assignment', undefined);
  const [gathered, setGathered] = useKept<Gathered[]>('hand-ins', []);

  function keep(changed: Assignment): void {
    saveAssignment(changed);
    setAssignment(changed);
  }

  function open(opened: Assignment, handIns: Gathered[] = []): void {
    setAssignment(opened);
    setGathered(handIns);
  }

  function close(): void {
    setAssignment(undefined);
    setGathered([]);
  }

  return (
    <div className="stack assignments">
      <h1>Assignments</h1>
      <p>
        Each student gets traces of a key of their own, or C to defend, and sends back one file from the{' '}
        <a href="#/hand-in">hand-in page</a>. All is done in this tab, which sends nothing and stores no
        secret.
      </p>
      {assignment ? (
        <>
          <Handout assignment={assignment} onChange={keep} onClose={close} />
          <Marking {...{ assignment, gathered }} onChange={setGathered} />
        </>
      ) : (
        <div className="assignment-start">
          <NewAssignment onCreate={keep} />
          <Opening onOpen={open} />
        </div>
      )}
      <Cheating />
    </div>
  );
}

export default function Assignments({ rest }: { rest: string }): ReactNode {
  if (rest === '') return <Overview />;
  if (rest !== 'firmware' && rest !== 'defence') return <NotFound />;
  return (
    <div className={`stack assignments ${rest === 'defence' ? 'with-code' : ''}`}>
      <p className="label">
        <a href="#/assignments">Back to the new assignment</a>
      </p>
      {rest === 'firmware' ? <FirmwareTaskForm /> : <DefenceTaskForm />}
    </div>
  );
}
