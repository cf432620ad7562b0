// The firmware that is open, its sources and its form, and all that changes them.
import type { ReactNode } from 'react';
import { countOf } from '../../../common/format.ts';
import type { Sources } from '../../../lab/evaluation/report/sources.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { ActionField } from '../../ui/fields.tsx';
import { useKept, useTyped } from '../../ui/kept.ts';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { useUndo } from '../../ui/useUndo.tsx';
import { readBuild, sortDropped, type Sorted } from './dropped.ts';
import { BLANK_FORM, type Form, formSchema, type Image, loadExample } from './project.ts';

export interface Project {
  image?: Image;
  sources: Sources;
  form: Form;
  setForm: (form: Form) => void;
  give: (files: Dropped) => void;
  removeSource: (path: string) => void;
  tryExample: () => void;
  /** How the last files fared, and what can be undone. */
  status: ReactNode;
}

const MOST_NAMED = 3;

function listPaths(paths: string[]): string {
  const more = paths.length - MOST_NAMED;
  return paths.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${countOf(more, 'other file')}` : '');
}

export function useProject(): Project {
  const [image, setImage] = useKept<Image | undefined>('firmware', undefined);
  const [sources, setSources] = useKept<Sources>('firmware sources', new Map());
  const [form, setForm] = useTyped('firmware form', formSchema, BLANK_FORM);
  const task = useTask<Sorted | undefined>('reading firmware');
  const undo = useUndo<{ sources?: Sources; form?: Form }>('firmware', (deleted) => {
    if (deleted.sources) setSources(new Map([...deleted.sources, ...sources]));
    if (deleted.form) setForm(deleted.form);
  });

  /** Another build keeps the form. It does not keep the sources, whose lines may no longer be its own. */
  function take(given: Sources, build = image): void {
    const isAnother = image !== undefined && build?.hash !== image.hash;
    const stale = new Map([...sources].filter(([path]) => isAnother && !given.has(path)));
    if (stale.size > 0)
      undo.remember(
        `the last build’s sources, which may not match this one: ${listPaths([...stale.keys()])}`,
        {
          sources: stale,
        },
      );
    setSources(isAnother ? given : new Map([...sources, ...given]));
    setImage(build);
  }

  function read(sort: () => Promise<Sorted>): void {
    task.start('Reading', async ({ signal }) => {
      const sorted = await sort();
      if (sorted.builds.length > 1) return sorted;
      const build = sorted.builds[0] && (await readBuild(sorted.builds[0]));
      signal.throwIfAborted();
      take(sorted.sources, build);
      return sorted;
    });
  }

  function tryExample(): void {
    task.start('Loading', async ({ signal }) => {
      const example = await loadExample();
      signal.throwIfAborted();
      const isOwn = [BLANK_FORM, example.form].every(
        (other) => JSON.stringify(other) !== JSON.stringify(form),
      );
      if (isOwn || sources.size > 0)
        undo.remember('what you had given before the example', { form, sources });
      setSources(example.sources);
      setForm(example.form);
      setImage(example.image);
      return undefined;
    });
  }

  function removeSource(path: string): void {
    undo.remember(path, { sources: new Map([...sources].filter(([other]) => other === path)) });
    setSources(new Map([...sources].filter(([other]) => other !== path)));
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
      {sorted && sorted.unused.length > 0 && <p className="notice">Not used: {listPaths(sorted.unused)}.</p>}
      {undo.button}
    </>
  );
  const give = (files: Dropped): void => read(() => sortDropped(files));
  return { image, sources, form, setForm, give, removeSource, tryExample, status };
}
