// The notes' window, which is for the lecturer's own screen.
import { type ReactNode, useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { itemAt } from '../../common/arrays.ts';
import { Action, ChoiceField } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { useTitle } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { BEATS, type Message, type Screen, screenSchema, useChannel } from './channel.ts';
import { Clock } from './Clock.tsx';
import { type Command, COMMANDS, useKeys } from './keys.ts';
import { NextQuestion, SlideNotes } from './SlideNotes.tsx';
import { loadRuns, titleOfItem } from './titles.ts';
import './notes.css';

interface Props {
  screen: Screen;
  isLinked: boolean;
  send: (message: Message) => void;
}

function describeScreen({ beat, cover }: Screen): string {
  if (cover) return cover === 'blank' ? 'a blank screen' : 'the QR code';
  return beat % BEATS === 0 ? 'the question' : 'the answer';
}

function Controls({ screen, isLinked, send }: Props): ReactNode {
  const { items, beat, cover, isKeyShown } = screen;
  const asking = (command: Command) => (): void => send({ kind: 'command', command });
  const toggle = (command: Command, label: string, key: string, isOn: boolean): ReactNode => (
    <Action enabled={isLinked} aria-pressed={isOn} onClick={asking(command)}>
      {label} <kbd>{key}</kbd>
    </Action>
  );
  return (
    <nav className="row" aria-label="Slides">
      <Action enabled={isLinked && beat > 0} onClick={asking('back')}>
        Previous
      </Action>
      <Action
        className="primary"
        enabled={isLinked && beat < BEATS * items.length - 1}
        onClick={asking('next')}
      >
        {beat % BEATS === 0 ? 'Answer' : 'Next slide'}
      </Action>
      <Action className="to-picture" enabled={isLinked} onClick={asking('picture')}>
        Pictures <kbd>P</kbd>
      </Action>
      {toggle('key', 'Reveal the key', 'K', isKeyShown)}
      {toggle('qr', 'QR code', 'Q', cover === 'qr')}
      {toggle('blank', 'Blank', 'B', cover === 'blank')}
    </nav>
  );
}

function Desk({ clock, ...props }: Props & { clock: ReactNode }): ReactNode {
  const { screen, isLinked, send } = props;
  const { items, beat, feedback } = screen;
  const { value: runs = [] } = useLoaded(loadRuns);
  const index = Math.floor(beat / BEATS);
  const item = itemAt(items, index);
  const next = items[index + 1];
  useEffect(() => {
    scrollTo(0, 0);
  }, [item]);
  return (
    <div className="notes-window notes-desk">
      <div className="notes-head">
        <div className="field">
          <h1>{titleOfItem(item, runs)}</h1>
          {isLinked ? (
            <p className="muted" role="status">
              {index + 1} of {items.length}. The room sees {describeScreen(screen)}.
            </p>
          ) : (
            <p className="notice warn" role="status">
              The slides are not showing. These notes follow them again as soon as you present in their tab.
            </p>
          )}
        </div>
        {clock}
        <Controls {...props} />
      </div>
      <div className="stack" key={item}>
        <SlideNotes item={item} feedback={feedback} />
      </div>
      <aside className="card stack notes-next" aria-label="Next slide">
        <h2 className="label">Next slide</h2>
        <h3>{next === undefined ? 'This is the last one.' : titleOfItem(next, runs)}</h3>
        {next !== undefined && <NextQuestion item={next} />}
        <ChoiceField
          label="Go to a slide"
          value={String(index)}
          choices={items.map((each, at) => ({
            value: String(at),
            label: `${at + 1}. ${titleOfItem(each, runs)}`,
          }))}
          onChange={(at) => send({ kind: 'go', beat: BEATS * Number(at) })}
        />
      </aside>
    </div>
  );
}

/** `name` is that of the slides which opened it. */
export function Notes({ name }: { name: string }): ReactNode {
  useTitle('Notes');
  const [screen, setScreen] = useTyped(`screen of ${name}`, z.nullable(screenSchema), null);
  const [begunAt, setBegunAt] = useTyped(`timer of ${name}`, z.nullable(z.number()), null);
  const [isLinked, setLinked] = useState(false);
  const send = useChannel(name, (message) => {
    if (message.kind === 'slides closed') setLinked(false);
    if (message.kind !== 'screen') return;
    setScreen(message.screen);
    setLinked(true);
  });
  useEffect(() => {
    send({ kind: 'notes opened' });
  }, [send]);
  useKeys(Object.fromEntries(COMMANDS.map((command) => [command, () => send({ kind: 'command', command })])));
  const begin = (): void => setBegunAt(Date.now());

  if (screen && begunAt !== null)
    return <Desk {...{ screen, isLinked, send }} clock={<Clock since={begunAt} onRestart={begin} />} />;
  // A new window opens over the slides, where the room can read it.
  return (
    <div className="notes-window card stack narrow">
      <h1>Your notes</h1>
      {screen ? (
        <>
          <p>
            They hold the answers. First drag this window to a screen that the room cannot see. If the
            projector mirrors your screen, set it to extend your screen instead.
          </p>
          <div className="row">
            <button className="primary" onClick={begin}>
              Show the notes, and start the timer
            </button>
          </div>
        </>
      ) : (
        <p>
          Waiting for the slides, which must be in a tab of this browser.{' '}
          <a href="#/teach/lessons">Present a lesson</a>, and press <kbd>N</kbd> there.
        </p>
      )}
    </div>
  );
}
