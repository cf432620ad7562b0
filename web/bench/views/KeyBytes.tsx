import type { KeyboardEvent, ReactNode } from 'react';
import { hexOfByte, toHex } from '../../../common/hex.ts';
import { Captioned } from '../../ui/labelled.tsx';
import type { FrameOf, ViewProps } from './props.ts';

type Guesses = FrameOf<'guesses'>;

/** A digit as itself, and a byte in hex. */
export function nameGuess({ values }: Guesses, value: number): string {
  return values.length < 256 ? String.fromCharCode(value) : hexOfByte(value);
}

export const partWord = ({ values }: Guesses): string => (values.length < 256 ? 'digit' : 'byte');

/** The leading guess for each part of the key. It locks in when it stands out from the noise. */
export function KeyBytes({ frame, revealed, part, onPart }: ViewProps<Guesses>): ReactNode {
  const { parts, truth, roundKey, confirmed } = frame;

  function move({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
    const offset = { ArrowLeft: parts.length - 1, ArrowRight: 1 }[key];
    if (!offset) return;
    const next = (part + offset) % parts.length;
    onPart(next);
    currentTarget.querySelectorAll('button')[next]?.focus();
  }

  return (
    <Captioned
      label={`Best guess at ${roundKey ? 'the last round key' : 'the key'}${revealed ? ', over the truth' : ''}. Choose a ${partWord(frame)} to see its evidence.`}
    >
      <div
        className="key"
        data-count={parts.length}
        role="toolbar"
        aria-label={`Key ${partWord(frame)}s`}
        onKeyDown={move}
      >
        {parts.map(({ leaders, standsOut }, index) => {
          const leader = leaders[0];
          const target = truth.targets[index] ?? 0;
          const guess = leader === undefined ? '?' : nameGuess(frame, leader);
          const locked = standsOut || confirmed;
          return (
            <button
              key={index}
              data-locked={locked}
              aria-pressed={index === part}
              tabIndex={index === part ? 0 : -1}
              onClick={() => onPart(index)}
              title={locked ? 'Locked in' : 'Uncertain'}
            >
              <small>
                <span className="visually-hidden">{partWord(frame)} </span>
                {index}
              </small>
              <span>{guess}</span>
              {revealed && (
                <small data-right={leader === target}>
                  <span className="visually-hidden">truly </span>
                  {leader === target ? '✓' : nameGuess(frame, target)}
                </small>
              )}
            </button>
          );
        })}
      </div>
      {roundKey && frame.key && (
        <p className="muted">
          Run back through the key schedule, that gives the key <code>{toHex(frame.key)}</code>.
        </p>
      )}
    </Captioned>
  );
}
