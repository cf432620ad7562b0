import { type ReactNode, useCallback } from 'react';
import { type Assignment, fileNameOf } from '../../lab/running/assignments/assignment.ts';
import { gather, type Gathered } from '../../lab/running/assignments/gathering.ts';
import { marksAsCsv, summarise } from '../../lab/running/assignments/mark-sheet.ts';
import { mark } from '../../lab/running/assignments/marking.ts';
import { sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useTied } from '../ui/kept.ts';
import { TaskStatus, useTask } from '../ui/Task.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { MarksTable } from './MarksTable.tsx';

interface Props {
  assignment: Assignment;
  gathered: Gathered[];
  onChange: (gathered: Gathered[]) => void;
}

export function Marking({ assignment, gathered, onChange }: Props): ReactNode {
  const task = useTask('gathering hand-ins', [assignment]);
  const { value: marks, error } = useLoaded(
    useCallback(
      async () => (gathered.length > 0 ? mark(assignment, gathered) : undefined),
      [assignment, gathered],
    ),
  );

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
        Drop the hand-ins here: files, folders, or the zip from your course’s site. Each right byte or digit
        counts. The written reasons are for you to judge.
      </p>
      <div className="row">
        <FileButton onFiles={add}>Add hand-ins</FileButton>
        <FileButton isFolder onFiles={add}>
          Add a folder
        </FileButton>
        {marks && (
          <>
            <button
              className="primary"
              onClick={() =>
                download(fileNameOf(assignment, 'marks.csv'), marksAsCsv(assignment, marks), 'text/csv')
              }
            >
              Save the marks as CSV
            </button>
            <button onClick={() => onChange([])}>Clear the hand-ins</button>
          </>
        )}
      </div>
      <TaskStatus task={task} />
      <Problem error={error} />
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
