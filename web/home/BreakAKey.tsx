// A real attack in four pictures: the chip, the trace, the guesses and the key.
import { type ReactNode, useState } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import { bothChips } from '../../lab/running/live/chips.ts';
import { playgroundAddress } from '../ui/address.ts';
import { Problem } from '../ui/fields.tsx';
import { ChipDrawing } from './ChipDrawing.tsx';
import { FoundKey, isBroken } from './FoundKey.tsx';
import { GuessesGraph, TraceGraph } from './graphs.tsx';
import type { Shown } from './useDemonstration.ts';
import './break-a-key.css';

const BUTTON_WORDS: Record<Shown['phase'], string> = {
  ready: 'Break a key',
  running: 'Pause',
  paused: 'Go on',
  finished: 'Try a new key',
};

/** Where the attack stands at the step in view. */
function Standing({ seen, taken, trace, phase, isMasked, error }: Shown): ReactNode {
  const step = seen.at(-1);
  if (error) return 'The attack could not run.';
  if (!trace) return 'Starting the emulated chip…';
  if (phase === 'ready') return 'The chip holds a new key, hidden from the attack.';
  if (!step) return 'Measuring the chip’s power…';
  if (isBroken(step))
    return (
      <>
        <strong>Broken</strong> after {countOf((seen.find(isBroken) ?? step).traces, 'trace')}.
        {!isMasked && ' Now try protecting the chip.'}
      </>
    );
  if (phase === 'finished' && step === taken.at(-1))
    return (
      <>
        <strong>Not broken.</strong>{' '}
        {isMasked && (
          <>
            That takes <a href="#/lesson/second-order-and-templates">a stronger attack</a>.
          </>
        )}
      </>
    );
  const found = step.parts.filter(({ standsOut }) => standsOut).length;
  return `Wrong guesses sink. Bytes found: ${found} of ${step.parts.length}.`;
}

/** A first trace is shown before the attack has taken a step. */
const tracesIn = ({ seen, trace }: Shown): number => seen.at(-1)?.traces ?? (trace ? 1 : 0);

function Controls(shown: Shown): ReactNode {
  const { phase, seen, taken, isMasked, press, lookAt, setMasked } = shown;
  const traces = tracesIn(shown);
  return (
    <div className="demo-controls">
      <button className="primary" onClick={press}>
        {BUTTON_WORDS[phase]}
      </button>
      <p className="demo-standing" role="status" aria-busy={phase === 'running'}>
        <Standing {...shown} />
      </p>
      <label className="demo-traces">
        <input
          type="range"
          aria-label="Traces measured"
          aria-valuetext={countOf(traces, 'trace')}
          min={1}
          max={Math.max(2, taken.length)}
          value={seen.length}
          disabled={taken.length < 2}
          onChange={({ target }) => lookAt(target.valueAsNumber)}
        />
        <span>
          <strong>{formatCount(traces)}</strong> {traces === 1 ? 'trace' : 'traces'}
        </span>
      </label>
      <label className="demo-protect">
        <input type="checkbox" checked={isMasked} onChange={({ target }) => setMasked(target.checked)} />
        Protect the chip
      </label>
    </div>
  );
}

interface StageProps {
  name: 'chip' | 'trace' | 'guesses' | 'key';
  number: number;
  caption: ReactNode;
  children: ReactNode;
}

function Stage({ name, number, caption, children }: StageProps): ReactNode {
  return (
    <div className="demo-stage" data-stage={name}>
      <div className="demo-picture">
        <h2>
          <span className="demo-number">{number}</span> The {name}
        </h2>
        {children}
      </div>
      <p className="demo-caption">
        <span className="demo-number" aria-hidden>
          {number}
        </span>
        <span>{caption}</span>
      </p>
    </div>
  );
}

export function BreakAKey({ shown }: { shown: Shown }): ReactNode {
  const { seen, trace, phase, isMasked, seed, ciphertext, error } = shown;
  const [byte, setByte] = useState(0);
  const step = seen.at(-1);
  return (
    <section
      className="demo"
      aria-label="A live attack"
      data-phase={phase}
      data-live={trace && tracesIn(shown)}
    >
      <Controls {...shown} />
      <Problem error={error} />
      <div className="demo-stages">
        <Stage
          name="chip"
          number={1}
          caption={
            isMasked
              ? 'This chip is masked: it mixes each secret value with a new random number.'
              : 'It encrypts each input with a secret key. We watch the inputs, and measure its power.'
          }
        >
          <ChipDrawing input={trace?.input} isMasked={isMasked} />
        </Stage>
        <Stage
          name="trace"
          number={2}
          caption="A trace records the power as one input meets the key. Ones draw a little more power than zeros, so it holds a faint hint of that key."
        >
          <TraceGraph samples={trace?.samples} step={step} byte={byte} />
        </Stage>
        <Stage
          name="guesses"
          number={3}
          caption="One byte of the key has only 256 values, so we try them all. Each guess predicts the power in every trace. Only the right one keeps matching."
        >
          <GuessesGraph step={step} byte={byte} />
        </Stage>
        <Stage
          name="key"
          number={4}
          caption={
            <>
              The 16 best guesses make the key. Choose a byte to see its guesses, or{' '}
              <a href={playgroundAddress(bothChips(seed))}>take this attack to the playground</a>.
            </>
          }
        >
          <FoundKey step={step} ciphertext={ciphertext} byte={byte} onChoose={setByte} />
        </Stage>
      </div>
    </section>
  );
}
