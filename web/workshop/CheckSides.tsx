// One check on the original and on the user's code, side by side, with the bench's own views.
import { type ReactNode, useState } from 'react';
import { isAttack } from '../../lab/core/analysis.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { frameAt } from '../../lab/running/playback/playback.ts';
import type { Check } from '../../lab/running/workshop/types.ts';
import { FrameView } from '../bench/views/FrameView.tsx';
import { isStacked } from '../bench/views/props.ts';
import { SourcesOf } from '../scope/SourcesOf.tsx';
import { toneOf, wordFor } from './TrialView.tsx';
import '../bench/bench.css';

/** The check must have been watched, or its frames lack their curves. */
export function CheckSides({ check }: { check: Check }): ReactNode {
  const [part, setPart] = useState(0);
  const analysis = analysisFor(check.setup);
  const outcomes = Object.entries({ 'The original': check.original, Yours: check.edited }).flatMap(
    ([name, outcome]) => (outcome ? { name, outcome } : []),
  );
  const sides = outcomes.map(({ outcome }) => outcome.side);
  const shown = Math.max(...sides.map(({ frames }) => frames.length));
  return (
    <div className="bench check-sides">
      <div className="sides" data-count={sides.length} data-stacked={isStacked(analysis, sides)}>
        {outcomes.map(({ name, outcome }) => {
          const { side, status, explanation, isOverruled } = outcome;
          const frame = frameAt(side, shown);
          return (
            <section key={name} className="card stack side" aria-label={`${name}: ${side.title}`}>
              <header className="side-head">
                <h3>{name}</h3>
                {toneOf(outcome) !== 'plain' && (
                  <span className="badge" data-protected={status === 'holds'}>
                    {wordFor(outcome, check)}
                  </span>
                )}
                <p className="muted">{side.title}</p>
              </header>
              {(status === 'untested' || isOverruled) && (
                <p className={`notice ${toneOf(outcome)}`}>{explanation}</p>
              )}
              {frame && (
                <SourcesOf experiment={side.experiment}>
                  <FrameView
                    analysis={analysis}
                    side={side}
                    sides={sides}
                    frame={frame}
                    shown={shown}
                    revealed={isAttack(analysis)}
                    part={part}
                    onPart={setPart}
                  />
                </SourcesOf>
              )}
            </section>
          );
        })}
      </div>
    </div>
  );
}
