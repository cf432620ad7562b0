// Which tasks a new assignment has: ours by a tick, and the lecturer's own.
import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import { readDocument } from '../../lab/running/assignments/documents.ts';
import { TASKS } from '../../lab/running/assignments/exercises.ts';
import { type OwnTask, ownTaskSchema, TASK_FILE } from '../../lab/running/assignments/own-tasks.ts';
import { describeScoring } from '../../lab/running/assignments/scoring.ts';
import { isDefence } from '../../lab/running/assignments/task-list.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { DEFENCES, describeForLecturer } from '../../lessons/challenges/defences.ts';
import { type Dropped, FileButton } from '../ui/Drop.tsx';
import { Action } from '../ui/fields.tsx';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { useRemoval } from '../ui/useUndo.tsx';
import { useOwnTasks, withTask } from './chosen-tasks.ts';
import { saveTask } from './files.ts';
import { Ticks } from './Ticks.tsx';

const KEYS = TASKS.map(({ name, title, teaches, settings }) => ({
  name,
  title,
  summary: `${teaches} ${formatCount(settings.traces)} traces.`,
}));

const DEFENDED = DEFENCES.map((challenge) => ({
  ...challenge.defence,
  summary: describeForLecturer(challenge),
}));

function summaryOf(task: OwnTask): string {
  if (isDefence(task)) return `A defence of ${task.file}. ${describeScoring(task)}`;
  return `${countOf(task.probe.traces, 'trace')} of ${task.firmware.name}. ${task.teaches}`;
}

function OwnTasks(): ReactNode {
  const [tasks, setTasks] = useOwnTasks();
  const removal = useRemoval('own tasks', ownTaskSchema, tasks, setTasks);
  const opening = useTask('opening task files');
  const open = (files: Dropped): void =>
    opening.start('Reading', async () => {
      for (const file of files) {
        const task = await readDocument(TASK_FILE, sourceOfBlob(...file));
        setTasks((before) => withTask(before, task));
      }
    });
  return (
    <fieldset className="assignment-tasks">
      <legend className="label">Tasks of your own</legend>
      {tasks.map((task, index) => (
        <div key={index} className="own-task">
          <span>
            {task.title} <span className="muted">{summaryOf(task)}</span>
          </span>
          <span className="row">
            <button className="quiet" onClick={() => saveTask(task)}>
              Save as a file
            </button>
            <Action
              once
              className="quiet"
              aria-label={`Remove: ${task.title}`}
              onClick={() => removal.remove(index, task.title)}
            >
              Remove
            </Action>
          </span>
        </div>
      ))}
      {removal.button}
      <div className="row">
        <a className="button" href="#/assignments/firmware">
          Traces of your firmware
        </a>
        <a className="button" href="#/assignments/defence">
          A defence of your C
        </a>
        <FileButton onFiles={open}>Open a task file</FileButton>
      </div>
      <TaskStatus task={opening} />
    </fieldset>
  );
}

export function TaskChoice(props: { ticked: string[]; onChange: (ticked: string[]) => void }): ReactNode {
  return (
    <>
      <Ticks {...props} legend="Find the key: each student gets a trace file" choices={KEYS} />
      <Ticks
        {...props}
        legend="Write the defence: each student hands in C, which is attacked"
        choices={DEFENDED}
      />
      <OwnTasks />
    </>
  );
}
