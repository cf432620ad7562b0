import { type ReactNode, useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { findLesson, LESSONS } from '../../lessons/course.ts';
import {
  decodePlaylist,
  encodePlaylist,
  itemOf,
  itemOfLink,
  MOST_SLIDES,
  SAMPLE_PLAYLIST,
} from '../../lessons/teaching/playlist.ts';
import { loadRuns, titleOfItem } from '../present/titles.ts';
import { attempt } from '../ui/attempt.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Action, ActionField, ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { useKept, useTyped } from '../ui/kept.ts';
import { replaceRoute } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';

const MOST_UNDONE = 50;

const show = (list: string): void => replaceRoute(`#/teach/playlist/${list}`);

/** The address holds the list. The tab keeps each that it has held, so a bare address shows the last. */
function useList(rest: string): { items: string[]; error?: unknown; undo?: () => void } {
  const [history, setHistory] = useTyped('playlists', z.array(z.string()), []);
  const last = history.at(-1);
  const list = rest || (last ?? encodePlaylist([]));
  const { value: items = [], error } = attempt(() => decodePlaylist(list));
  const isSound = !error;
  useEffect(() => {
    if (rest === '') show(list);
    if (isSound)
      setHistory((before) => (before.at(-1) === list ? before : [...before, list].slice(-MOST_UNDONE)));
  }, [rest, list, isSound, setHistory]);

  const earlier = history.at(-2);
  if (earlier === undefined) return { items, error };
  function undo(to: string): void {
    setHistory(history.slice(0, -1));
    show(to);
  }
  return { items, error, undo: () => undo(earlier) };
}

export function Playlist({ rest }: { rest: string }): ReactNode {
  const { items, error, undo } = useList(rest);
  const { value: runs = [] } = useLoaded(loadRuns);
  const [name, setName] = useKept('lesson to add from', LESSONS[0]?.name ?? '');
  const [refusal, setRefusal] = useState<unknown>();
  const lesson = findLesson(name);
  const address = `#/present/${encodePlaylist(items)}`;

  const change = (changed: string[]): void => show(encodePlaylist(changed));
  function add(make: () => string): void {
    if (items.length < MOST_SLIDES) setRefusal(attempt(() => change([...items, make()])).error);
    else setRefusal(new Error(`A playlist may have at most ${MOST_SLIDES} slides.`));
  }

  return (
    <>
      <p className="muted">
        A slide asks its question, and the next click runs the answer. A clicker’s buttons go on and back, and
        blank the screen. <kbd>K</kbd> reveals or hides the key, <kbd>P</kbd> shows a step’s pictures and
        code, and <kbd>Q</kbd> a QR code of the experiment. <kbd>N</kbd> opens your notes in a second window.
      </p>
      <div className="row">
        <ChoiceField
          label="Lesson"
          value={name}
          choices={LESSONS.map((each) => ({ value: each.name, label: `${each.number}. ${each.title}` }))}
          onChange={setName}
        />
        <ActionField
          label="Add a step"
          choices={lesson.steps.map((step) => ({ value: itemOf(lesson, step), label: step.title }))}
          onChoose={(item) => add(() => item)}
        />
        {runs.length > 0 && (
          <ActionField
            label="Add a saved run"
            choices={runs.map(({ id, title }) => ({ value: id, label: title }))}
            onChoose={(id) => add(() => `saved.${id}`)}
          />
        )}
      </div>
      <TextField
        label="Or paste a link from the playground"
        value=""
        onCommit={(link) => add(() => itemOfLink(link))}
      />
      <Problem error={refusal ?? error} />
      <div className="row">
        <Action enabled={undo !== undefined} onClick={() => undo?.()}>
          Undo
        </Action>
        <Action enabled={items.length > 0} onClick={() => change([])}>
          Start a new playlist
        </Action>
        {items.length === 0 && (
          <Action once onClick={() => change(SAMPLE_PLAYLIST)}>
            Start from a sample
          </Action>
        )}
      </div>
      <ol className="listed" aria-label="Slides">
        {items.map((item, index) => (
          <li key={index}>
            <div className="row">
              <span>{titleOfItem(item, runs)}</span>
              <Action
                className="quiet"
                enabled={index > 0}
                onClick={() => change(items.toSpliced(index - 1, 2, item, items[index - 1] ?? ''))}
              >
                Move up
              </Action>
              <Action once className="quiet" onClick={() => change(items.toSpliced(index, 1))}>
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
