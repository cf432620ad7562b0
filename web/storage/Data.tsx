import { type ReactNode, useCallback, useState } from 'react';
import { countOf } from '../../common/format.ts';
import { download } from '../ui/download.ts';
import { DropArea, type Dropped, FileButton } from '../ui/Drop.tsx';
import { Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { makeBackup, restoreBackup } from './backup.ts';
import { warnOfFirmware } from './builds.ts';
import { listDrafts } from './drafts.ts';
import { EVICTION, isLasting } from './lasting.ts';
import { listEntries } from './notebook.ts';
import { loadAllProgress } from './progress.ts';
import { listRuns } from './runs.ts';
import type { Report } from './store.ts';

interface Outcome {
  said?: string;
  problems: string[];
}

async function countHeld(): Promise<string> {
  const steps = (await loadAllProgress()).flatMap((each) => Object.values(each.steps));
  const passed = countOf(steps.filter((step) => step.passed).length, 'passed step');
  const notes = countOf((await listEntries()).length, 'note');
  const drafts = countOf((await listDrafts()).length, 'draft');
  return `This browser holds ${passed}, ${notes}, ${drafts} and ${countOf((await listRuns()).length, 'saved run')}.`;
}

export default function Data(): ReactNode {
  useTitle('Your data');
  const [outcome, setOutcome] = useState<Outcome>({ problems: [] });
  const held = useLoaded(useCallback(async () => ({ outcome, text: await countHeld() }), [outcome]));
  const lasting = useLoaded(isLasting);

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
      const { file, firmware } = await makeBackup(report);
      download(name, file);
      return `Saved as ${name}. ${warnOfFirmware('The file holds', firmware)}`;
    });
  const restore = (files: Dropped): void =>
    perform(async (report) => {
      const said = [];
      for (const [, file] of files) {
        const added = await restoreBackup(file, report).catch((error: unknown) =>
          report((error as Error).message),
        );
        if (!added) continue;
        const { lessons, entries, runs, drafts } = added;
        said.push(
          `From ${file.name}: progress in ${countOf(lessons, 'lesson')}, ${countOf(entries, 'new note')}, ${countOf(drafts, 'new draft')} and ${countOf(runs, 'new run')}.`,
        );
      }
      return said.join(' ');
    });

  return (
    <DropArea className="card stack narrow" onFiles={restore}>
      <h1>Your data</h1>
      <p>
        Your progress, your notebook, your drafts and your saved runs are kept in this browser, and nowhere
        else. Clearing its site data deletes them, and a lab’s computer may do that when you log out. Save
        them to a file to keep them, or to take them to another device. Where a note or a run is of your own
        firmware, that firmware and its sources are kept with it, here and in the file.
      </p>
      {held.value && (
        <p className="muted">
          {held.value.text} {lasting.value === false && EVICTION}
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
        Adding from a file never takes anything away: a step that is done stays done. Of two answers to a step
        the newer is shown, and the other is kept beside it.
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
