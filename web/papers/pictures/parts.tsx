// The parts that the papers' pictures are drawn from.
import type { ReactNode } from 'react';
import './pictures.css';

export type Tone = 'plain' | 'first' | 'second' | 'good' | 'faint';

interface PictureProps {
  width: number;
  height: number;
  /** What it shows, for a reader who cannot see it. */
  description: string;
  caption: string;
  children: ReactNode;
}

export function Picture({ width, height, description, caption, children }: PictureProps): ReactNode {
  return (
    <figure className="picture">
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={description}>
        {children}
      </svg>
      <figcaption className="muted">{caption}</figcaption>
    </figure>
  );
}

interface LabelProps {
  x: number;
  y: number;
  anchor?: 'start' | 'middle' | 'end';
  look?: 'heading' | 'note';
  children: ReactNode;
}

export function Label({ x, y, anchor = 'middle', look, children }: LabelProps): ReactNode {
  return (
    <text x={x} y={y} textAnchor={anchor} data-look={look}>
      {children}
    </text>
  );
}

interface BoxProps {
  x: number;
  y: number;
  width: number;
  height?: number;
  tone?: Tone;
  children?: ReactNode;
}

export function Box({ x, y, width, height = 32, tone = 'plain', children }: BoxProps): ReactNode {
  return (
    <g data-tone={tone}>
      <rect x={x} y={y} width={width} height={height} rx={4} />
      <Label x={x + width / 2} y={y + height / 2}>
        {children}
      </Label>
    </g>
  );
}

type Point = [x: number, y: number];

export function Arrow({ from, to }: { from: Point; to: Point }): ReactNode {
  const across = to[0] - from[0];
  const down = to[1] - from[1];
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  return (
    <path
      className="arrow"
      transform={`translate(${to.join(' ')}) rotate(${degrees})`}
      d={`M${-Math.hypot(across, down)} 0H0M-7 -4L0 0L-7 4`}
    />
  );
}
