import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { type Assignment, fileNameOf } from '../../lab/running/assignments/assignment.ts';
import { judgeOn } from '../../lab/running/assignments/defences.ts';
import { gather, type Gathered } from '../../lab/running/assignments/gathering.ts';
import { marksAsCsv, summarise } from '../../lab/running/assignments/mark-sheet.ts';
import { mark } from '../../lab/running/assignments/marking.ts';
import type { Marks, Row } from '../../lab/running/assignments/marks.ts';
import type { Judgement } from '../../lab/running/assignments/scoring.ts';
import { isDefence, tasksOf } from '../../lab/running/assignments/task-list.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { useTied } from '../ui/kept.ts';
import { type Task, TaskStatus, useTask } from '../ui/Task.tsx';
import { MarksTable } from './MarksTable.tsx';

interface Props {
  assignment: Assignment;
  gathered: Gathered[];
  onChange: (gathered: Gathered[]) => void;
}

const isUnjudged = ({ flags }: Row): boolean => flags.some(({ kind }) => kind === 'not judged');

/** Marks whenever the class or the hand-ins change. Code that has been judged is not judged again, even after Cancel. */
function useMarking(assignment: Assignment, gathered: Gathered[]): Task<Marks> & { resume: () => void } {
  const [judged] = useTied('judged code', [assignment.secret], new Map<string, Judgement>());
  const task = useTask<Marks>('marking', [assignment, gathered]);
  const resume = (): void =>
    task.start('Marking', (job, report) =>
      mark(assignment, gathered, { judge: judgeOn(job, judged), report }),
    );
  const begin = useEffectEvent(() => {
    if (gathered.length > 0 && !task.progress && !task.result) resume();
  });
  useEffect(() => {
    begin();
  }, [assignment, gathered]);
  return { ...task, resume };
}

export function Marking({ assignment, gathered, onChange }: Props): ReactNode {
  const task = useTask('gathering hand-ins', [assignment]);
  const marking = useMarking(assignment, gathered);
  const marks = marking.result;
  const tasks = tasksOf(assignment);
  const [reading, setReading] = useTied<Dropped>('hand-ins being read', [assignment], []);

  function add(dropped: Dropped): void {
    // This takes the place of a reading that is under way, and so takes over its files.
    const files = task.progress ? [...reading, ...dropped] : dropped;
    setReading(files);
    task.start('Reading the hand-ins', async (_, report) => {
      const more = await gather(
        files.map((file) => sourceOfBlob(...file)),
        report,
      );
      onChange([...gathered, ...more]);
    });
  }

  return (
    <DropArea className="card stack" onFiles={add}>
      <h2>Mark</h2>
      <p>
        Drop the hand-ins here: files, folders, or the zip from your course’s site.{' '}
        {!tasks.every(isDefence) && 'Each right byte or digit counts. '}
        {tasks.some(isDefence) &&
          'Each student’s C is compiled and attacked here, which takes a few seconds. '}
        The written reasons are for you to judge.
      </p>
      <div className="row">
        <FileButton onFiles={add}>Add hand-ins</FileButton>
        <FileButton isFolder onFiles={add}>
          Add a folder
        </FileButton>
        {gathered.length > 0 && !marks && !marking.progress && (
          <button className="primary" onClick={marking.resume}>
            Go on marking
          </button>
        )}
        {marks?.rows.some(isUnjudged) && <button onClick={marking.resume}>Judge the rest again</button>}
        {marks && (
          <button
            className="primary"
            onClick={() =>
              download(fileNameOf(assignment, 'marks.csv'), marksAsCsv(assignment, marks), 'text/csv')
            }
          >
            Save the marks as CSV
          </button>
        )}
        {gathered.length > 0 && <button onClick={() => onChange([])}>Clear the hand-ins</button>}
      </div>
      <TaskStatus task={task} />
      <TaskStatus task={marking} />
      {marks && (
        <>
          <p className="notice" role="status">
            {summarise(marks)}
          </p>
          {marks.refused.length > 0 && (
            <ul className="notice warn refused-files" aria-label="Files that could not be marked">
              {marks.refused.map(({ file, problem }, index) => (
                <li key={index}>
                  <code>{file}</code>: {problem}
                </li>
              ))}
            </ul>
          )}
          <MarksTable rows={marks.rows} />
        </>
      )}
    </DropArea>
  );
}
