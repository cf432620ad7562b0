import { type ReactNode, useState } from 'react';
import { findAnalysis } from '../../lab/analysis.ts';
import { decodeSetup, encodeSetup } from '../../lab/experiment/link.ts';
import { findLesson, LESSONS } from '../../lessons/course.ts';
import {
  decodePlaylist,
  encodePlaylist,
  itemOf,
  MOST_SLIDES,
  slideOf,
} from '../../lessons/teaching/playlist.ts';
import { replaceRoute } from '../app/route.ts';
import { listRuns, type StoredRun } from '../storage/runs.ts';
import { attempt } from '../ui/attempt.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Action, ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { useLoaded } from '../ui/useLoaded.ts';

const loadRuns = (): Promise<StoredRun[]> => listRuns();
const CHOOSE = { value: '', label: 'choose…' };

function titleOf(item: string, runs: StoredRun[]): string {
  const slide = slideOf(item);
  if (slide.kind === 'step') return `Lesson ${slide.lesson.number}: ${slide.step.title}`;
  if (slide.kind === 'saved')
    return `Saved: ${runs.find(({ id }) => id === slide.id)?.title ?? 'a run that this browser lacks'}`;
  return `${findAnalysis(slide.setup.analysis).title}: ${slide.setup.devices.map(({ name }) => name).join(' beside ')}`;
}

/** The address is the only place where the list is kept. */
export function Playlist({ rest }: { rest: string }): ReactNode {
  const { value: items = [], error } = attempt(() => (rest === '' ? [] : decodePlaylist(rest)));
  const { value: runs = [] } = useLoaded(loadRuns);
  const [name, setName] = useState(LESSONS[0]?.name ?? '');
  const [refusal, setRefusal] = useState<unknown>();
  const [lesson, address] = [findLesson(name), `#/present/${encodePlaylist(items)}`];

  const change = (changed: string[]): void => replaceRoute(`#/teach/playlist/${encodePlaylist(changed)}`);
  function add(make: () => string): void {
    const { value, error: failure } = attempt(make);
    setRefusal(
      items.length < MOST_SLIDES ? failure : new Error(`A playlist may have at most ${MOST_SLIDES} slides.`),
    );
    if (value && items.length < MOST_SLIDES) change([...items, value]);
  }

  return (
    <>
      <p className="muted">
        A slide asks its question, and the next click runs the answer. A clicker’s buttons go on and back, and
        blank the screen. <kbd>K</kbd> reveals or hides the key, <kbd>N</kbd> shows notes, and <kbd>Q</kbd> a
        QR code of the experiment.
      </p>
      <div className="row">
        <ChoiceField
          label="Lesson"
          value={name}
          choices={LESSONS.map((each) => ({ value: each.name, label: `${each.number}. ${each.title}` }))}
          onChange={setName}
        />
        <ChoiceField
          label="Add a step"
          value=""
          choices={[
            CHOOSE,
            ...lesson.steps.map((step) => ({ value: itemOf(lesson, step), label: step.title })),
          ]}
          onChange={(item) => add(() => item)}
        />
        {runs.length > 0 && (
          <ChoiceField
            label="Add a saved run"
            value=""
            choices={[CHOOSE, ...runs.map(({ id, title }) => ({ value: id, label: title }))]}
            onChange={(id) => add(() => `saved.${id}`)}
          />
        )}
      </div>
      <TextField
        label="Or paste a link from the playground"
        value=""
        onCommit={(link) =>
          add(() => `link.${encodeSetup(decodeSetup(link.split('#/playground/').at(-1) ?? ''))}`)
        }
      />
      <Problem error={refusal ?? error} />
      <ol className="listed" aria-label="Slides">
        {items.map((item, index) => (
          <li key={index}>
            <div className="row">
              <span>{attempt(() => titleOf(item, runs)).value ?? 'A slide that cannot be shown'}</span>
              <Action
                className="quiet"
                enabled={index > 0}
                onClick={() => change(items.toSpliced(index - 1, 2, item, items[index - 1] ?? ''))}
              >
                Move up
              </Action>
              <Action className="quiet" onClick={() => change(items.toSpliced(index, 1))}>
                Remove
              </Action>
            </div>
          </li>
        ))}
      </ol>
      {items.length > 0 && (
        <>
          <div className="row">
            <a className="button primary" href={address}>
              Present
            </a>
          </div>
          <Copyable label="Keep this link: it is the playlist" text={new URL(address, location.href).href} />
        </>
      )}
    </>
  );
}
