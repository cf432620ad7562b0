import { type ReactNode, useCallback, useState } from 'react';
import { countOf } from '../../emulator/errors.ts';
import { useTitle } from '../app/route.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useLoaded } from '../ui/useLoaded.ts';
import { makeBackup, restoreBackup } from './backup.ts';
import { listEntries } from './notebook.ts';
import { loadAllProgress } from './progress.ts';
import type { Report } from './store.ts';

interface Outcome {
  said?: string;
  problems: string[];
}

export function Data(): ReactNode {
  useTitle('Your data');
  const [outcome, setOutcome] = useState<Outcome>({ problems: [] });
  const held = useLoaded(
    useCallback(async () => {
      const steps = (await loadAllProgress())
        .flatMap((each) => Object.values(each.steps))
        .filter(({ passed }) => passed);
      return { outcome, steps: steps.length, entries: (await listEntries()).length };
    }, [outcome]),
  );

  function perform(work: (report: Report) => Promise<string>): void {
    const problems = new Set<string>();
    work((message) => problems.add(message)).then(
      (said) => setOutcome({ said, problems: [...problems] }),
      (error: unknown) => setOutcome({ problems: [(error as Error).message] }),
    );
  }
  const save = (): void =>
    perform(async (report) => {
      const name = `leaklab-${new Date().toISOString().slice(0, 10)}.json`;
      download(name, new Blob([await makeBackup(report)], { type: 'application/json' }));
      return `Saved as ${name}.`;
    });
  const restore = (files: Dropped): void =>
    perform(async (report) => {
      const said = [];
      for (const [, file] of files) {
        const { lessons, entries } = await restoreBackup(file, report);
        said.push(
          `From ${file.name}: progress in ${countOf(lessons, 'lesson')}, and ${countOf(entries, 'new note')}.`,
        );
      }
      return said.join(' ');
    });

  return (
    <DropArea className="card stack narrow" onFiles={restore}>
      <h1>Your data</h1>
      <p>
        Your progress and your notebook are kept in this browser, and nowhere else. Clearing its site data
        deletes them, and a lab’s computer may do that when you log out. Save them to a file to keep them, or
        to take them to another device.
      </p>
      {held.value && (
        <p className="muted">
          This browser holds {countOf(held.value.steps, 'passed step')} and{' '}
          {countOf(held.value.entries, 'note')}.
        </p>
      )}
      <Problem error={held.error} />
      <div className="row">
        <button className="primary" onClick={save}>
          Save to a file
        </button>
        <FileButton onFiles={restore}>Add from a file</FileButton>
      </div>
      <p className="muted">
        Adding from a file never takes anything away: a step that is done here stays done.
      </p>
      <div className="stack" role="status">
        {outcome.said && <p className="notice good">{outcome.said}</p>}
      </div>
      {outcome.problems.map((problem) => (
        <Problem key={problem} error={new Error(problem)} />
      ))}
    </DropArea>
  );
}
