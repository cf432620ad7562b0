// Boxes, lines and points.
import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { besideMiddle, degreesOf, pathThrough, type Point, type Tone } from './geometry.ts';
import { Label, type Look } from './text.tsx';

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface BoxProps extends Omit<Rectangle, 'height'> {
  height?: number;
  tone?: Tone;
  /** Filled with its full colour: the one to look at. */
  solid?: boolean;
  look?: Look;
  /** A second, smaller line. */
  note?: string;
  children?: ReactNode;
}

export function Box(props: BoxProps): ReactNode {
  const { x, y, width, note, height = note ? 44 : 28, tone = 'plain', solid, look, children } = props;
  const middle = y + height / 2;
  return (
    <g className="box" data-tone={tone} data-solid={solid}>
      <rect x={x} y={y} width={width} height={height} rx={Math.min(5, width / 5, height / 5)} />
      {children !== undefined && (
        <Label x={x + width / 2} y={note ? middle - 8 : middle} look={look}>
          {children}
        </Label>
      )}
      {note && (
        <Label x={x + width / 2} y={middle + 9} look="note">
          {note}
        </Label>
      )}
    </g>
  );
}

/** A wash with no outline, behind other parts. */
export function Band({ tone = 'plain', ...rectangle }: Rectangle & { tone?: Tone }): ReactNode {
  return <rect className="band" data-tone={tone} rx={5} {...rectangle} />;
}

/** Of a chart: full colour, and no outline. */
export function Bar({ tone = 'first', ...rectangle }: Rectangle & { tone?: Tone }): ReactNode {
  return <rect className="bar" data-tone={tone} rx={1} {...rectangle} />;
}

export interface Stroke {
  tone?: Tone;
  dashed?: boolean;
  thickness?: number;
}

/** Any line, in SVG's own notation. */
export function Path({ d, tone = 'plain', dashed, thickness = 1.5 }: Stroke & { d: string }): ReactNode {
  return <path className="line" d={d} data-tone={tone} data-dashed={dashed} strokeWidth={thickness} />;
}

function Head({ from, to, tone = 'plain', thickness = 1.5 }: Stroke & { from: Point; to: Point }): ReactNode {
  return (
    <path
      className="head"
      data-tone={tone}
      strokeWidth={thickness}
      transform={`translate(${to.join(' ')}) rotate(${degreesOf(from, to)})`}
      d="M0 0L-6 -3V3Z"
    />
  );
}

/** Straight lines through the points. */
export function Wire({ points, arrow, ...stroke }: Stroke & { points: Point[]; arrow?: boolean }): ReactNode {
  const last = points.length - 1;
  return (
    <>
      <Path d={pathThrough(points)} {...stroke} />
      {arrow && <Head from={itemAt(points, last - 1)} to={itemAt(points, last)} {...stroke} />}
    </>
  );
}

/** `bend` is how far its middle bows to the left of its direction: upwards, for an arrow that points right. */
export function Arrow({
  from,
  to,
  bend = 0,
  ...stroke
}: Stroke & { from: Point; to: Point; bend?: number }): ReactNode {
  const control = besideMiddle(from, to, 2 * bend);
  return (
    <>
      <Path d={`M${from.join(' ')}Q${control.join(' ')} ${to.join(' ')}`} {...stroke} />
      <Head from={control} to={to} {...stroke} />
    </>
  );
}

/** Its tip is 8 to the left of its direction: above one drawn rightwards, and right of one drawn downwards. */
export function Brace({ from, to, tone }: { from: Point; to: Point; tone?: Tone }): ReactNode {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const curl = Math.min(4, length / 4);
  const run = length / 2 - 2 * curl;
  return (
    <g transform={`translate(${from.join(' ')}) rotate(${degreesOf(from, to)})`}>
      <Path
        d={`M0 0q0 -4 ${curl} -4h${run}q${curl} 0 ${curl} -4q0 4 ${curl} 4h${run}q${curl} 0 ${curl} 4`}
        tone={tone}
        thickness={1.25}
      />
    </g>
  );
}

const OUTLINES = {
  circle: 'M-1 0a1 1 0 0 0 2 0a1 1 0 0 0 -2 0',
  square: 'M-.9 -.9H.9V.9H-.9Z',
  diamond: 'M0 -1.3L1.3 0L0 1.3L-1.3 0Z',
  triangle: 'M0 -1.2L1.2 .9H-1.2Z',
};

interface DotProps {
  at: Point;
  tone?: Tone;
  /** Two kinds of point differ in shape, and not only in colour. */
  shape?: keyof typeof OUTLINES;
  hollow?: boolean;
  radius?: number;
}

export function Dot({ at, tone = 'first', shape = 'circle', hollow, radius = 4.5 }: DotProps): ReactNode {
  return (
    <path
      className="dot"
      data-tone={tone}
      data-hollow={hollow}
      d={OUTLINES[shape]}
      strokeWidth={1.5 / radius}
      transform={`translate(${at.join(' ')}) scale(${radius})`}
    />
  );
}

interface GroupProps {
  /** Where the origin of its parts lies. */
  at?: Point;
  /** It glides when `at` changes, unless the reader has asked for less motion. */
  glides?: boolean;
  /** Pale, as what is not in play. For shapes: pale text cannot be read. */
  dimmed?: boolean;
  children: ReactNode;
}

export function Group({ at: [x, y] = [0, 0], glides, dimmed, children }: GroupProps): ReactNode {
  return (
    <g style={{ transform: `translate(${x}px, ${y}px)` }} data-glides={glides} data-dimmed={dimmed}>
      {children}
    </g>
  );
}
