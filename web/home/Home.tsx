import { type ReactNode, useRef } from 'react';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { LESSONS } from '../../lessons/course.ts';
import { Bench } from '../bench/Bench.tsx';
import { compare, DWELL_MS } from '../bench/useComparison.ts';
import { useMade } from '../ui/kept.ts';
import { useTitle } from '../ui/route.ts';
import { freshSeed } from '../ui/seed.ts';
import { CourseMap } from './CourseMap.tsx';
import { LiveCapture } from './LiveCapture.tsx';
import './home.css';

export function Home(): ReactNode {
  useTitle('Side-channel attacks in your browser');
  const comparison = useMade('home', [], () => compare({ ...DEFAULT_SETUP, seed: freshSeed() }))
    .value as Comparison;
  const heading = useRef<HTMLHeadingElement>(null);

  function breakKey(): void {
    heading.current?.scrollIntoView({ block: 'start' });
    heading.current?.focus({ preventScroll: true });
    if (comparison.state.finished) comparison.reset();
    void comparison.run(DWELL_MS);
  }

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
            <button className="primary" onClick={breakKey}>
              Break a key
            </button>
            <a className="button" href={`#/lesson/${LESSONS[0]?.name ?? ''}`}>
              Start the course
            </a>
          </div>
        </div>
        <LiveCapture />
      </section>
      <CourseMap />
      <section className="stack" aria-labelledby="duel">
        <h2 id="duel" ref={heading} tabIndex={-1}>
          One key, one attack, two chips
        </h2>
        <p className="muted">
          The attack sees only inputs, outputs and power. It guesses each key byte, and keeps the guess that
          best predicts the traces.{' '}
          <a href={`#/playground/${encodeSetup(comparison.setup)}`}>Change anything in the playground</a>.
        </p>
        <Bench comparison={comparison} />
      </section>
    </div>
  );
}
