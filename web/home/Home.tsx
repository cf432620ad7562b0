import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Cell, useCell } from '../ui/kept.ts';
import { useTitle } from '../ui/route.ts';
import { LiveCapture } from './LiveCapture.tsx';
import './home.css';

const Sections = lazy(() => import('./Sections.tsx'));

const LONGEST_WAIT_MS = 2000;

/** The sections need the lessons and most of the lab. The first trace goes before them, unless it is slow or the user moves on. */
const areSectionsDue = new Cell(false);
const showSections = (): void => areSectionsDue.set(true);
setTimeout(showSections, LONGEST_WAIT_MS);
for (const type of ['scroll', 'keydown', 'click', 'hashchange']) addEventListener(type, showSections);

export function Home(): ReactNode {
  useTitle('Side-channel attacks in your browser');
  const [isDue] = useCell(areSectionsDue);
  const [presses, setPresses] = useState(0);
  const room = <p className="muted fills-window">Loading the course…</p>;

  return (
    <div className="home">
      <section className="hero">
        <div className="stack">
          <h1>A chip gives its key away in the power it draws.</h1>
          <p className="lede">
            Real cryptographic code is running on an emulated microcontroller, in this tab. Break it, protect
            it, and break it again. No board, no set-up.
          </p>
          <div className="row">
            <button className="primary" onClick={() => setPresses(presses + 1)}>
              Break a key
            </button>
            <a className="button" href="#/lesson/reading-a-trace">
              Start the course
            </a>
          </div>
        </div>
        <LiveCapture onSettled={showSections} />
      </section>
      <Suspense fallback={room}>{isDue ? <Sections presses={presses} /> : room}</Suspense>
    </div>
  );
}
