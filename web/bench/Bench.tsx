import { lazy, type ReactNode, Suspense, useState } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import { isAttack } from '../../lab/core/analysis.ts';
import { drawnSize } from '../../lab/core/experiment.ts';
import { frameAt, type Playback, type Side } from '../../lab/running/playback/playback.ts';
import type { ScopeProps } from '../scope/Scope.tsx';
import { SourcesOf } from '../scope/SourcesOf.tsx';
import { WithImage } from '../scope/WithImage.tsx';
import { Problem } from '../ui/fields.tsx';
import { Transport } from './Transport.tsx';
import { useComparisonState, useOpened } from './useComparison.ts';
import { type FaultTaker, FaultTakerContext } from './views/FaultsView.tsx';
import { FrameView } from './views/FrameView.tsx';
import { isStacked } from './views/props.ts';
import './bench.css';

const Scope = lazy(() => import('../scope/Scope.tsx'));

export type ScopeSettings = Omit<ScopeProps, 'experiment' | 'label'>;

const formatRatio = (ratio: number): string =>
  ratio < 100 ? ratio.toFixed(1) : formatCount(Math.round(ratio));

function SideHeading({ side, baseline }: { side: Side; baseline?: number }): ReactNode {
  const { title, experiment, cycles, traceCount, sampleCount } = side;
  const device = (experiment?.device.own ?? experiment?.device.code) ? undefined : experiment?.device;
  // A switch may have added a protection.
  const badge = device && (device.protection ?? (title === device.title && 'unprotected'));
  return (
    <header className="side-head">
      <h3>{title}</h3>
      {badge && (
        <span className="badge" data-protected={device.protection !== null}>
          {badge}
        </span>
      )}
      <p className="muted">
        {experiment
          ? `Cortex-${experiment.cpu.toUpperCase()} · ${experiment.model.name} model · noise ${experiment.noise}`
          : `${countOf(traceCount, 'trace')}${sampleCount ? ` of ${formatCount(sampleCount)} samples` : ''}`}
        {cycles !== undefined && ` · ${formatCount(cycles)} modelled cycles`}
        {cycles !== undefined && baseline !== undefined && (
          <strong> ({formatRatio(cycles / baseline)} × as many)</strong>
        )}
      </p>
    </header>
  );
}

/** A file's key is not known, nor that of firmware without a key:N argument. A sampler has none. */
function hasKey({ experiment }: Side): boolean {
  return experiment !== undefined && drawnSize(experiment, 'key') > 0;
}

interface Props {
  comparison: Playback;
  scope?: ScopeSettings;
  /** For a fault picked on a fault map. Without it, such a fault goes to the scope's `aiming`. */
  taker?: FaultTaker;
  /** Whether the true key is shown, where the page keeps that itself. */
  reveal?: [boolean, (revealed: boolean) => void];
  /** The true key cannot be revealed. */
  isKeySealed?: boolean;
  /** In place of the analysis's own count of what it has used. */
  count?: string;
}

/** One device, or two side by side with the same key, analysis, axes and counter. */
export function Bench({ comparison, scope, taker, reveal, isKeySealed, count }: Props): ReactNode {
  useOpened(comparison);
  const { sides, shown, error } = useComparisonState(comparison);
  const { analysis } = comparison;
  const ownReveal = useState(false);
  const [revealed, setRevealed] = reveal ?? ownReveal;
  const [part, setPart] = useState(0);
  const aimer = scope?.aiming && { label: 'Use this fault', onTake: scope.aiming.onChange };

  return (
    <div className="bench stack">
      {comparison.isRunnable && (
        <Transport comparison={comparison} count={count}>
          {(isAttack(analysis) || comparison.isScripted) && !isKeySealed && sides.some(hasKey) && (
            <button aria-pressed={revealed} onClick={() => setRevealed(!revealed)}>
              Reveal the key
            </button>
          )}
        </Transport>
      )}
      <Problem error={error} />
      <div className="sides" data-count={sides.length} data-stacked={isStacked(analysis, sides)}>
        {sides.map((side, index) => (
          <section key={index} className="card stack side" aria-label={`Device ${index + 1}: ${side.title}`}>
            <SideHeading side={side} baseline={index > 0 ? sides[0]?.cycles : undefined} />
            <WithImage experiment={side.experiment} tellsErrors={!comparison.isRunnable}>
              {(experiment) => (
                <SourcesOf experiment={experiment}>
                  {comparison.isRunnable || !experiment ? (
                    <FaultTakerContext value={taker ?? aimer}>
                      <FrameView
                        {...{ side, sides, shown, revealed, part, analysis }}
                        frame={frameAt(side, shown)}
                        onPart={setPart}
                      />
                    </FaultTakerContext>
                  ) : (
                    <Suspense fallback={<p className="muted">Loading the scope…</p>}>
                      <Scope experiment={experiment} label={`Trace of ${side.title}`} {...scope} />
                    </Suspense>
                  )}
                </SourcesOf>
              )}
            </WithImage>
          </section>
        ))}
      </div>
    </div>
  );
}
