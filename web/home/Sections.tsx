// The part of Home that needs the lessons, and so is loaded after the first trace.
import type { ReactNode } from 'react';
import { PaperCards } from '../papers/PaperCards.tsx';
import { CourseMap } from './CourseMap.tsx';

export default function Sections(): ReactNode {
  return (
    <>
      <CourseMap level={2} />
      <section className="stack" aria-labelledby="papers">
        <header className="section-head">
          <h2 id="papers">The five papers</h2>
          <p className="muted">
            Each published protection is built here as real firmware, and then attacked.
          </p>
        </header>
        <PaperCards />
      </section>
    </>
  );
}
