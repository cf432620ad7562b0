import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Cell, useCell } from '../ui/kept.ts';
import { useTitle } from '../ui/route.ts';
import { BreakAKey } from './BreakAKey.tsx';
import { useDemonstration } from './useDemonstration.ts';
import { WaysIn } from './WaysIn.tsx';
import './home.css';

const Sections = lazy(() => import('./Sections.tsx'));

const LONGEST_WAIT_MS = 2000;

/** The sections need every lesson. The first trace goes before them, unless it is slow or the user moves on. */
const areSectionsDue = new Cell(false);
const showSections = (): void => areSectionsDue.set(true);
setTimeout(showSections, LONGEST_WAIT_MS);
for (const type of ['scroll', 'hashchange']) addEventListener(type, showSections);

export function Home(): ReactNode {
  useTitle('Side-channel attacks in your browser');
  const shown = useDemonstration();
  const hasStarted = shown.trace !== undefined || shown.error !== undefined;
  useEffect(() => {
    if (hasStarted) showSections();
  }, [hasStarted]);
  const [isDue] = useCell(areSectionsDue);
  const room = <p className="muted fills-window">Loading the course…</p>;

  return (
    <div className="home">
      <div className="hero">
        <header>
          <h1>A chip gives its key away in the power it draws.</h1>
          <p className="lede">
            LeakLab is a course and a lab where you break real cryptography on an emulated chip, and then
            protect it.
          </p>
        </header>
        <BreakAKey shown={shown} />
      </div>
      <WaysIn />
      <Suspense fallback={room}>{isDue ? <Sections /> : room}</Suspense>
    </div>
  );
}
