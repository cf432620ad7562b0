// A sketch of each experiment's idea. None is a measurement.
import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';

const WIDTH = 200;
const HEIGHT = 64;

/** Between −1 and 1, with no pattern that the eye finds. */
const wobble = (at: number): number => (Math.sin(at * at * 1.7) + Math.sin(at * 12.9)) / 2;

interface WaveProps {
  from?: number;
  to?: number;
  heightAt: (x: number) => number;
  className?: string;
}

function Wave({ from = 10, to = 190, heightAt, className = 'first' }: WaveProps): ReactNode {
  const xs = upTo((to - from) / 2 + 1).map((step) => from + 2 * step);
  return (
    <polyline className={className} points={xs.map((x) => `${x},${heightAt(x).toFixed(1)}`).join(' ')} />
  );
}

/** Noise around one level, with a peak of this height at each of these places. */
const peaked =
  (level: number, peaks: Record<number, number> = {}) =>
  (x: number): number =>
    level + 4 * wobble(x) - (peaks[x] ?? 0);

const BITS = [1, 0, 1, 1, 0, 0, 1, 0];
const startOfBit = (place: number): number =>
  14 + 14 * place + 15 * BITS.slice(0, place).filter(Boolean).length;

function Block({ x, isStruck }: { x: number; isStruck: (cell: number) => boolean }): ReactNode {
  return upTo(16).map((cell) => (
    <rect
      key={cell}
      className={isStruck(cell) ? 'second solid' : 'faint'}
      x={x + 11 * (cell % 4)}
      y={11 + 11 * Math.floor(cell / 4)}
      width={8}
      height={8}
      rx={1.5}
    />
  ));
}

function Lines({ widths, marked }: { widths: number[]; marked: number }): ReactNode {
  return widths.map((width, line) => (
    <path
      key={line}
      className={line === marked ? 'second thick' : 'faint thick'}
      d={`M${line % 4 === 0 ? 50 : 62} ${12 + 10 * line}h${width}`}
    />
  ));
}

const SKETCHES: Record<string, ReactNode> = {
  trace: <Wave heightAt={(x) => 34 + 5 * wobble(x) + ((x - 10) % 36 < 14 ? -12 : 9)} />,
  timing: upTo(10).map((digit) => (
    <path
      key={digit}
      className={digit === 6 ? 'second thick' : 'first thick'}
      d={`M${37 + 14 * digit} 54v${digit === 6 ? -44 : -24}`}
    />
  )),
  cpa: (
    <>
      {upTo(4).map((guess) => (
        <Wave
          key={guess}
          className="faint"
          heightAt={(x) => 52 - 3 * guess - 700 / (x + 20) + 1.5 * wobble(x + guess)}
        />
      ))}
      <Wave heightAt={(x) => 12 + 700 / (x + 30) + wobble(x)} />
    </>
  ),
  spa: BITS.map((bit, place) => (
    <g key={place}>
      <path className="first" d={`M${startOfBit(place)} 42h2v-18h10v18h2`} />
      {bit === 1 && <path className="second" d={`M${startOfBit(place) + 14} 42h1v-30h12v30h2`} />}
      <text x={startOfBit(place) + 7 + 7 * bit} y={57}>
        {bit}
      </text>
    </g>
  )),
  masking: (
    <>
      <Wave to={92} heightAt={peaked(48, { 50: 38 })} />
      <Wave from={108} className="third" heightAt={peaked(48)} />
    </>
  ),
  'second-order': (
    <>
      <Wave heightAt={peaked(50, { 50: 12, 150: 12 })} />
      <path className="second" d="M50 32q0-16 16-16h22M150 32q0-16-16-16h-22M96 12l8 8M104 12l-8 8" />
      <circle className="second" cx={100} cy={16} r={10} />
    </>
  ),
  tvla: (
    <>
      <path className="faint dashed" d="M10 22h180M10 42h180" />
      <Wave heightAt={peaked(32, { 50: 24, 56: -22, 110: 20, 150: -24 })} />
    </>
  ),
  'constant-time': (
    <>
      <Lines widths={[90, 64, 84, 40, 14]} marked={2} />
      <path className="second solid" d="M34 26l10 6-10 6z" />
    </>
  ),
  sweep: (
    <>
      {upTo(9).map((place) => (
        <rect
          key={place}
          className={place === 5 ? 'second dashed' : 'first'}
          x={21 + 18 * place}
          y={38}
          width={14}
          height={16}
          rx={2}
        />
      ))}
      <path className="second solid" d="M122 6l-11 16h7l-3 12 11-17h-7z" />
    </>
  ),
  dfa: (
    <>
      <Block x={14} isStruck={(cell) => cell === 0} />
      <Block x={79} isStruck={(cell) => cell % 4 === 0} />
      <Block x={144} isStruck={(cell) => [0, 7, 10, 13].includes(cell)} />
      <path className="faint" d="M61 32h12m-4-4 4 4-4 4M126 32h12m-4-4 4 4-4 4" />
    </>
  ),
  'invalid-curve': (
    <>
      <path
        className="first"
        d="M140 5c-14 14-24 21-38 21s-18-9-30-9-16 8-16 15 4 15 16 15 16-9 30-9 24 7 38 21"
      />
      <circle className="first solid" cx={72} cy={17} r={3} />
      <circle className="second solid" cx={150} cy={32} r={4} />
      <circle className="second dashed" cx={150} cy={32} r={10} />
    </>
  ),
  script: (
    <>
      <path
        className="first"
        d="M40 8q-8 0-8 8v9q0 7-6 7 6 0 6 7v9q0 8 8 8M160 8q8 0 8 8v9q0 7 6 7-6 0-6 7v9q0 8-8 8"
      />
      <Lines widths={[70, 84, 56, 72, 40]} marked={-1} />
      <path className="second" d="M98 46v12" />
    </>
  ),
};

/** It repeats what its card says, so screen readers pass over it. */
export function Glyph({ name }: { name: string }): ReactNode {
  return (
    <svg className="glyph" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden>
      {SKETCHES[name]}
    </svg>
  );
}
