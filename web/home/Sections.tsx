// What Home has below its first trace.
import { type ReactNode, useEffect, useRef } from 'react';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import type { Comparison } from '../../lab/running/playback/comparison.ts';
import { Bench } from '../bench/Bench.tsx';
import { compare, DWELL_MS } from '../bench/useComparison.ts';
import { PaperCards } from '../papers/PaperCards.tsx';
import { useMade } from '../ui/kept.ts';
import { freshSeed } from '../ui/seed.ts';
import { CourseMap } from './CourseMap.tsx';

/** `presses` counts those of "Break a key". The first may come before this has loaded. */
export default function Sections({ presses }: { presses: number }): ReactNode {
  const comparison = useMade('home', [], () => compare({ ...DEFAULT_SETUP, seed: freshSeed() }))
    .value as Comparison;
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    if (presses === 0) return;
    heading.current?.scrollIntoView({ block: 'start' });
    heading.current?.focus({ preventScroll: true });
    if (comparison.state.finished) comparison.reset();
    void comparison.run(DWELL_MS);
  }, [presses, comparison]);

  return (
    <>
      <CourseMap />
      <section className="stack" aria-labelledby="papers">
        <h2 id="papers">The five papers</h2>
        <PaperCards />
      </section>
      <section className="stack fills-window" aria-labelledby="duel">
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
    </>
  );
}
