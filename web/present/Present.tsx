import { type ReactNode, useEffect, useMemo, useState } from 'react';
import * as z from 'zod/mini';
import { clamp } from '../../common/numbers.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { decodePlaylist, encodePlaylist, slideOf } from '../../lessons/teaching/playlist.ts';
import { playgroundAddress } from '../ui/address.ts';
import { attempt } from '../ui/attempt.ts';
import { Action, Problem } from '../ui/fields.tsx';
import { useTied, useTyped } from '../ui/kept.ts';
import { usePresenting } from '../ui/presenting.ts';
import { QrCode } from '../ui/QrCode.tsx';
import { useTitle } from '../ui/route.ts';
import { SlideView } from './slides.tsx';
import './present.css';

const BEATS = 2;

/** A slide that is only this much too tall has nothing below but its margin. */
const SLACK_PIXELS = 60;

type Cover = 'blank' | 'qr';

function toggleFullScreen(): void {
  // A frame on a course page may not be allowed the whole screen, and the slides go on without it.
  (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen()
  ).catch(() => undefined);
}

/** The scope has its own use for the arrows, and so have the key's bytes with Shift. Page Up and Down, which clickers send, are ours anywhere. */
function isForUs({ key, target, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return false;
  const inside = (selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  if (key === ' ') return !inside('button, input, select, summary');
  if (key.startsWith('Arrow')) return !shiftKey && !inside('input, select, .scope');
  if (key === 'Home') return !inside('input, select, .scope');
  return key.startsWith('Page') || !inside('input, select');
}

function Show({ items }: { items: string[] }): ReactNode {
  usePresenting();
  const [beat, setBeat] = useTyped(`place in ${encodePlaylist(items)}`, z.int().check(z.gte(0)), 0);
  const [cover, setCover] = useState<Cover>();
  const [showsNotes, setShowsNotes] = useState(false);
  const [revealedOn, setRevealedOn] = useState<number>();
  const index = Math.floor(beat / BEATS);
  const lastBeat = BEATS * items.length - 1;
  const [setup, setSetup] = useTied<Setup | undefined>('set-up on the slide', [items, index], undefined);
  const slide = useMemo(() => attempt(() => slideOf(items[index] ?? '')), [items, index]);
  const revealed = revealedOn === index;

  const toggle = (wanted: Cover) => (): void => setCover(cover === wanted ? undefined : wanted);
  const go = (to: number) => (): void => (cover ? setCover(undefined) : setBeat(clamp(to, 0, lastBeat)));
  const next = go(beat + 1);
  const reveal = (shown: boolean): void => setRevealedOn(shown ? index : undefined);
  const back = go(BEATS * Math.floor((beat - 1) / BEATS));
  /** A clicker cannot scroll, so it goes through what is below the screen's edge before it leaves a slide. */
  function onward(): void {
    const isMoreBelow = scrollY + innerHeight < document.documentElement.scrollHeight - SLACK_PIXELS;
    if (!cover && beat % BEATS > 0 && isMoreBelow) scrollBy(0, 0.8 * innerHeight);
    else next();
  }
  const notes = (): void => setShowsNotes(!showsNotes);
  const qr = toggle('qr');
  const blank = toggle('blank');

  useEffect(() => {
    const actions: Partial<Record<string, () => void>> = {
      PageDown: onward,
      ArrowRight: next,
      ArrowDown: onward,
      ' ': onward,
      PageUp: back,
      ArrowLeft: back,
      ArrowUp: back,
      '.': blank,
      b: blank,
      n: notes,
      q: qr,
      k: () => reveal(!revealed),
      f: toggleFullScreen,
      F5: toggleFullScreen,
      Home: go(0),
      Escape: () => setCover(undefined),
    };
    function onKeyDown(event: KeyboardEvent): void {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      if (!action || !isForUs(event)) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });
  useEffect(() => {
    scrollTo(0, 0);
  }, [index]);

  const link = setup && attempt(() => new URL(playgroundAddress(setup), location.href).href).value;
  return (
    <>
      <div className="slide" key={index}>
        <Problem error={slide.error} />
        {slide.value && (
          <SlideView
            slide={slide.value}
            isAnswered={beat % BEATS > 0}
            showsNotes={showsNotes}
            reveal={[revealed, reveal]}
            onSetup={setSetup}
          />
        )}
      </div>
      <nav className="row present-bar" aria-label="Slides">
        <Action enabled={beat > 0} onClick={back}>
          Previous
        </Action>
        <Action className="primary" enabled={beat < lastBeat} onClick={next}>
          {beat % BEATS === 0 ? 'Answer' : 'Next slide'}
        </Action>
        <span role="status">
          {index + 1} of {items.length}
        </span>
        <button aria-pressed={showsNotes} onClick={notes}>
          Notes <kbd>N</kbd>
        </button>
        <button onClick={qr}>
          QR code <kbd>Q</kbd>
        </button>
        <button onClick={toggleFullScreen}>
          Full screen <kbd>F</kbd>
        </button>
        <a href={`#/teach/playlist/${encodePlaylist(items)}`} onClick={() => setBeat(0)}>
          Leave
        </a>
      </nav>
      {cover && (
        <div className="present-cover" data-cover={cover} onClick={() => setCover(undefined)}>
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

export default function Present({ rest }: { rest: string }): ReactNode {
  useTitle('Presenting');
  const { value: items, error } = useMemo(() => attempt(() => decodePlaylist(rest)), [rest]);
  if (items?.length) return <Show key={rest} items={items} />;
  return (
    <div className="stack narrow">
      <h1>There is nothing to present</h1>
      <Problem error={error} />
      <p>
        <a href="#/teach/playlist">Make a playlist</a>.
      </p>
    </div>
  );
}
