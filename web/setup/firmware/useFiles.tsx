// All that changes the build of one firmware entry, and its sources.
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { countOf } from '../../../common/format.ts';
import type { Build } from '../../../lab/core/build.ts';
import type { FirmwareEntry } from '../../../lab/core/setup.ts';
import type { Sources } from '../../../lab/evaluation/report/sources.ts';
import { buildFor } from '../../../lab/running/setups.ts';
import { holdBuild, replaceBuild, useAllBuilds } from '../../storage/builds.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { ActionField } from '../../ui/fields.tsx';
import { useKept, useTied } from '../../ui/kept.ts';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { useUndo } from '../../ui/useUndo.tsx';
import { readBuild, sortDropped, type Sorted } from './dropped.ts';
import { EXAMPLE, loadExample, NO_FIRMWARE, withBuild, withFirmware } from './entry.ts';

export interface EntryProps {
  /** The name under which this entry's state is kept. */
  place: string;
  entry: FirmwareEntry;
  onChange: (entry: FirmwareEntry) => void;
}

interface Files {
  build?: Build;
  give: (files: Dropped) => void;
  removeSource: (path: string) => void;
  tryExample: () => void;
  startOver: () => void;
  /** How the last files fared, and what can be undone. */
  status: ReactNode;
}

interface Arrival {
  sources: Sources;
  build?: Build;
  calls?: string[];
}

const MOST_NAMED = 3;

function listPaths(paths: string[]): string {
  const more = paths.length - MOST_NAMED;
  return paths.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${countOf(more, 'other file')}` : '');
}

export function useFiles({ place, entry, onChange }: EntryProps): Files {
  const { hash } = entry.firmware;
  const build = buildFor(entry, useAllBuilds());
  const task = useTask<Sorted | undefined>(`reading for ${place}`);
  const [arrival, setArrival] = useKept<Arrival | undefined>(`files for ${place}`, undefined);
  const [earlySources, setEarlySources] = useKept<Sources>(`sources for ${place}`, new Map());
  const [offered, setOffered] = useTied<Build | undefined>(`other build for ${place}`, [hash], undefined);
  const undo = useUndo<Sources | FirmwareEntry>(place, (deleted) =>
    'firmware' in deleted ? onChange(deleted) : addSources(deleted),
  );

  function addSources(sources: Sources): void {
    if (build) holdBuild({ ...build, sources });
    else setEarlySources(new Map([...earlySources, ...sources]));
  }

  /** Another build does not get the last one's sources, whose lines may no longer be its own. */
  function adopt(given: Build): void {
    const held = holdBuild({ ...given, sources: new Map([...earlySources, ...given.sources]) });
    const stale = new Map([...(build?.sources ?? [])].filter(([path]) => !held.sources.has(path)));
    const what = `the last build’s sources, which may not match this one: ${listPaths([...stale.keys()])}`;
    if (stale.size > 0) undo.remember(what, stale);
    setEarlySources(new Map());
    onChange(withBuild(entry, held));
  }

  // Reading takes time, and the files must meet the entry as it is by then.
  const take = useEffectEvent(({ sources, build: given, calls }: Arrival) => {
    setArrival(undefined);
    if (!given) addSources(sources);
    else if (calls) onChange(withFirmware(withBuild(entry, holdBuild(given)), { calls }));
    else if (hash !== null && !build && given.hash !== hash) setOffered({ ...given, sources });
    else adopt({ ...given, sources });
  });
  useEffect(() => {
    if (arrival) take(arrival);
  }, [arrival]);

  function read(sort: () => Promise<Sorted>): void {
    task.start('Reading', async ({ signal }) => {
      const sorted = await sort();
      if (sorted.builds.length > 1) return sorted;
      const given = sorted.builds[0] && (await readBuild(sorted.builds[0]));
      signal.throwIfAborted();
      setArrival({ sources: sorted.sources, build: given });
      return sorted;
    });
  }

  function tryExample(): void {
    task.start('Loading', async ({ signal }) => {
      const example = await loadExample();
      signal.throwIfAborted();
      setArrival({ sources: example.sources, build: example, calls: EXAMPLE.calls });
      return undefined;
    });
  }

  function removeSource(path: string): void {
    if (!build) return;
    undo.remember(path, new Map([...build.sources].filter(([other]) => other === path)));
    replaceBuild({ ...build, sources: new Map([...build.sources].filter(([other]) => other !== path)) });
  }

  function startOver(): void {
    undo.remember(`${entry.name}, its calls and its board`, entry);
    onChange(NO_FIRMWARE);
  }

  const sorted = task.result;
  const status = (
    <>
      <TaskStatus task={task} />
      {sorted && sorted.builds.length > 1 && (
        <div className="notice">
          <ActionField
            label={`${sorted.builds.length} of those files could be the firmware. Which is it?`}
            verb="Open"
            choices={sorted.builds.map(([path], index) => ({ value: String(index), label: path }))}
            onChoose={(index) => {
              const builds = sorted.builds.filter((_, at) => at === Number(index));
              read(() => Promise.resolve({ ...sorted, builds }));
            }}
          />
        </div>
      )}
      {offered && !build && (
        <div className="notice warn stack" role="status">
          That {offered.name} is another build: its SHA-256 starts with {offered.hash.slice(0, 8)}. Results
          may differ.
          <button onClick={() => adopt(offered)}>Use it with the same calls</button>
        </div>
      )}
      {earlySources.size > 0 && !build && (
        <p className="notice">That is the source. Now give the firmware that was built from it.</p>
      )}
      {sorted && sorted.unused.length > 0 && <p className="notice">Not used: {listPaths(sorted.unused)}.</p>}
      {undo.button}
    </>
  );
  const give = (files: Dropped): void => read(() => sortDropped(files));
  return { build, give, removeSource, tryExample, startOver, status };
}
