import { type ReactNode, useEffect, useMemo, useState } from 'react';
import * as z from 'zod/mini';
import { clamp } from '../../common/numbers.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { decodePlaylist, encodePlaylist, SAMPLE_PLAYLIST, slideOf } from '../../lessons/teaching/playlist.ts';
import { playgroundAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Action, Problem } from '../ui/fields.tsx';
import { useTied, useTyped } from '../ui/kept.ts';
import { usePresenting } from '../ui/presenting.ts';
import { QrCode } from '../ui/QrCode.tsx';
import { useTitle } from '../ui/route.ts';
import { BEATS, type Screen } from './channel.ts';
import { type Command, useKeys } from './keys.ts';
import { Notes } from './Notes.tsx';
import { scrollOnward, showNextFigure } from './scrolling.ts';
import { SlideView } from './slides.tsx';
import { useNotesWindow } from './useNotesWindow.ts';
import './present.css';

function toggleFullScreen(): void {
  // A frame on a course page may not be allowed the whole screen, and the slides go on without it.
  (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen()
  ).catch(() => undefined);
}

function Blocked({ address, onClose }: { address: string; onClose: () => void }): ReactNode {
  const isFramed = window.top !== window;
  return (
    <div className="card stack present-blocked" role="alert">
      <p>
        <strong>The browser has blocked the notes’ window.</strong>{' '}
        {isFramed
          ? 'These slides are in a frame of another page. Open them in a tab of their own, and press N there.'
          : 'Allow pop-ups for this site, and press N again. Or open a new window of this browser, at this address.'}
      </p>
      <Copyable label={isFramed ? 'The slides' : 'The notes'} text={isFramed ? location.href : address} />
      <button onClick={onClose}>Close</button>
    </div>
  );
}

function Show({ items }: { items: string[] }): ReactNode {
  useTitle('Presenting');
  usePresenting();
  const [beat, setBeat] = useTyped(`place in ${encodePlaylist(items)}`, z.int().check(z.gte(0)), 0);
  const [cover, setCover] = useState<Screen['cover']>();
  const [revealedOn, setRevealedOn] = useState<number>();
  const index = Math.floor(beat / BEATS);
  const isAnswered = beat % BEATS > 0;
  const lastBeat = BEATS * items.length - 1;
  const [setup, setSetup] = useTied<Setup | undefined>('set-up on the slide', [items, index], undefined);
  const [feedback, setFeedback] = useTied<string | undefined>(
    'feedback on the slide',
    [items, beat],
    undefined,
  );
  const slide = useMemo(() => attempt(() => slideOf(items[index] ?? '')), [items, index]);
  const isKeyShown = revealedOn === index;

  const toggle = (wanted: Screen['cover']): void => setCover(cover === wanted ? undefined : wanted);
  const goTo = (wanted: number): void => setBeat(clamp(wanted, 0, lastBeat));
  const move = (wanted: number): void => (cover ? setCover(undefined) : goTo(wanted));
  const reveal = (shown: boolean): void => setRevealedOn(shown ? index : undefined);
  const commands: Record<Command, () => void> = {
    onward() {
      if (cover || !isAnswered || !scrollOnward()) move(beat + 1);
    },
    next: () => move(beat + 1),
    back: () => move(BEATS * Math.floor((beat - 1) / BEATS)),
    first: () => move(0),
    blank: () => toggle('blank'),
    qr: () => toggle('qr'),
    uncover: () => setCover(undefined),
    key: () => reveal(!isKeyShown),
    picture: showNextFigure,
  };
  const notes = useNotesWindow({ items, beat, cover, isKeyShown, feedback }, commands, goTo);
  useKeys({ ...commands, notes: notes.open, fullScreen: toggleFullScreen });
  useEffect(() => {
    scrollTo(0, 0);
  }, [beat]);

  const link = setup && attempt(() => new URL(playgroundAddress(setup), location.href).href).value;
  return (
    <>
      <div className="slide" key={index}>
        <Problem error={slide.error} />
        {slide.value && (
          <SlideView
            slide={slide.value}
            isAnswered={isAnswered}
            reveal={[isKeyShown, reveal]}
            onSetup={setSetup}
            onFeedback={setFeedback}
          />
        )}
      </div>
      <nav className="row present-bar" aria-label="Slides">
        <Action enabled={beat > 0} onClick={commands.back}>
          Previous
        </Action>
        <Action className="primary" enabled={beat < lastBeat} onClick={commands.next}>
          {isAnswered ? 'Next slide' : 'Answer'}
        </Action>
        <span role="status">
          {index + 1} of {items.length}
        </span>
        <button className="to-picture" onClick={commands.picture}>
          Pictures <kbd>P</kbd>
        </button>
        <button onClick={notes.open}>
          Notes <kbd>N</kbd>
        </button>
        <button onClick={commands.qr}>
          QR code <kbd>Q</kbd>
        </button>
        <button onClick={toggleFullScreen}>
          Full screen <kbd>F</kbd>
        </button>
        <a href={`#/teach/playlist/${encodePlaylist(items)}`} onClick={() => setBeat(0)}>
          Leave
        </a>
      </nav>
      {notes.blockedAddress && <Blocked address={notes.blockedAddress} onClose={notes.dismiss} />}
      {cover && (
        <div className="present-cover" data-cover={cover} onClick={commands.uncover}>
          {cover === 'qr' && !link && <h2>This slide has no experiment to share</h2>}
          {cover === 'qr' && link && (
            <>
              <h2>This experiment, in your own playground</h2>
              <QrCode link={link} />
            </>
          )}
        </div>
      )}
    </>
  );
}

function NothingToPresent({ error }: { error: unknown }): ReactNode {
  useTitle('Presenting');
  return (
    <div className="stack narrow">
      <h1>There is nothing to present</h1>
      <Problem error={error} />
      <p>
        <a href="#/teach/playlist">Make a playlist</a>, or{' '}
        <a href={`#/present/${encodePlaylist(SAMPLE_PLAYLIST)}`}>present a sample of four slides</a>.
      </p>
    </div>
  );
}

export default function Present({ rest }: { rest: string }): ReactNode {
  const { value: items, error } = useMemo(() => attempt(() => decodePlaylist(rest)), [rest]);
  const [, name] = /^notes\/(\w+)$/.exec(rest) ?? [];
  if (name) return <Notes key={name} name={name} />;
  return items?.length ? <Show key={rest} items={items} /> : <NothingToPresent error={error} />;
}
