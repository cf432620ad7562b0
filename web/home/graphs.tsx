// Home's two graphs. Their lines stretch to any shape of window, and their words are HTML, which keeps its size.
import type { ReactNode } from 'react';
import { hexOfByte } from '../../common/hex.ts';
import type { GuessesStep } from '../../lab/core/steps.ts';

interface Axis {
  title: string;
  unit: string;
  /** What its two ends are called. */
  ends: [string, string];
}

interface GraphProps {
  description: string;
  x: Axis;
  y: Axis;
  /** SVG in a square of 100, whose y runs upwards. */
  children: ReactNode;
  notes: ReactNode;
}

function Title({ title, unit }: Axis): ReactNode {
  return (
    <span>
      {title} <span className="graph-unit">({unit})</span>
    </span>
  );
}

function Graph({ description, x, y, children, notes }: GraphProps): ReactNode {
  return (
    <div className="graph" role="img" aria-label={description}>
      <div className="graph-y">
        <span>{y.ends[0]}</span>
        <Title {...y} />
        <span>{y.ends[1]}</span>
      </div>
      <div className="graph-area">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <g transform="matrix(1 0 0 -1 0 100)">{children}</g>
        </svg>
        {notes}
      </div>
      <div className="graph-x">
        <span>{x.ends[0]}</span>
        <Title {...x} />
        <span>{x.ends[1]}</span>
      </div>
    </div>
  );
}

interface FlagProps {
  x: number;
  y: number;
  isUnsure?: boolean;
  children: ReactNode;
}

/** A label beside a point, on the side where there is room. */
function Flag({ x, y, isUnsure, children }: FlagProps): ReactNode {
  return (
    <span
      className="graph-flag"
      data-side={x > 50 ? 'left' : 'right'}
      data-unsure={isUnsure}
      style={{ left: `${x}%`, bottom: `${y}%` }}
    >
      <span>{children}</span>
    </span>
  );
}

/** The best guess at a byte, once luck no longer explains it. */
function winnerOf(step: GuessesStep | undefined, byte: number): number | undefined {
  const part = step?.parts[byte];
  return part?.standsOut ? part.leaders[0] : undefined;
}

/** In leaked bits. Noise takes some samples below zero. */
const LEAST_POWER = -5;
const MOST_POWER = 40;

function pathOfTrace(samples: Float32Array): string {
  const points = Array.from(samples, (power, cycle) => {
    const height = (100 * (power - LEAST_POWER)) / (MOST_POWER - LEAST_POWER);
    return `${((100 * cycle) / samples.length).toFixed(2)} ${height.toFixed(1)}`;
  });
  return `M${points.join('L')}`;
}

interface Props {
  step?: GuessesStep;
  byte: number;
}

export function TraceGraph({ samples, step, byte }: Props & { samples?: Float32Array }): ReactNode {
  const cycles = samples?.length ?? 0;
  const winner = winnerOf(step, byte);
  const cycle = winner === undefined ? undefined : step?.parts[byte]?.positions[winner];
  const place = cycle === undefined ? undefined : (100 * cycle) / cycles;
  const leak = cycle === undefined ? '' : ` Byte ${byte} of the key leaks at cycle ${cycle}.`;
  return (
    <Graph
      description={
        samples
          ? `The latest trace: a jagged line of the power in the first ${cycles} cycles of AES.${leak}`
          : 'No trace has been measured yet.'
      }
      x={{ title: 'time', unit: 'modelled cycles', ends: ['0', samples ? String(cycles) : ''] }}
      y={{ title: 'power', unit: 'leaked bits', ends: [`−${-LEAST_POWER}`, String(MOST_POWER)] }}
      notes={
        place !== undefined && (
          <Flag x={place} y={92}>
            byte {byte} leaks here
          </Flag>
        )
      }
    >
      {samples && <path className="graph-trace" d={pathOfTrace(samples)} />}
      {place !== undefined && <path className="graph-place" d={`M${place} 0V92`} />}
    </Graph>
  );
}

const GUESS_COUNT = 256;

/** Above this, a label would leave the graph. */
const HIGHEST_LABEL = 85;

const placeOfGuess = (guess: number): number => (100 * (guess + 0.5)) / GUESS_COUNT;
const stem = (guess: number, score: number): string =>
  `M${placeOfGuess(guess).toFixed(2)} 0V${Math.max(2, 100 * score).toFixed(1)}`;

function describeGuesses(step: GuessesStep | undefined, byte: number): string {
  const subject = `The ${GUESS_COUNT} guesses at byte ${byte}`;
  if (!step?.key) return `${subject} have no scores yet.`;
  const winner = winnerOf(step, byte);
  if (winner === undefined) return `${subject}. None matches the traces better than luck could.`;
  return `${subject}. Guess ${hexOfByte(winner)} matches the traces best.`;
}

export function GuessesGraph({ step, byte }: Props): ReactNode {
  const isScored = step !== undefined && step.traces > 1;
  const scores = (isScored && step.parts[byte]?.scores) || new Float64Array(GUESS_COUNT);
  const winner = winnerOf(step, byte);
  const leader = step?.key?.[byte];
  const best = Math.max(...scores);
  const luck = isScored ? 100 * (step.noiseBand ?? 0) : 0;
  return (
    <Graph
      description={describeGuesses(step, byte)}
      x={{ title: `guess at byte ${byte}`, unit: 'hex', ends: ['00', 'ff'] }}
      y={{ title: 'match', unit: 'correlation', ends: ['0', '1'] }}
      notes={
        <>
          {isScored ? (
            <span
              className="graph-luck"
              data-side={(leader ?? 0) >= GUESS_COUNT / 2 ? 'left' : 'right'}
              style={{ height: `${luck}%` }}
            >
              {luck < HIGHEST_LABEL && <span>luck can reach this</span>}
            </span>
          ) : (
            <span className="graph-waiting">256 guesses, all equally likely so far</span>
          )}
          {leader !== undefined && 100 * best < HIGHEST_LABEL && (
            <Flag x={placeOfGuess(leader)} y={100 * best} isUnsure={winner === undefined}>
              guess <code>{hexOfByte(leader)}</code> {winner === undefined ? 'leads' : 'stands out'}
            </Flag>
          )}
        </>
      }
    >
      <path className="graph-guesses" d={Array.from(scores, (score, guess) => stem(guess, score)).join('')} />
      {winner !== undefined && <path className="graph-winner" d={stem(winner, best)} />}
    </Graph>
  );
}
