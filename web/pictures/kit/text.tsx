import type { ReactNode } from 'react';
import type { Tone } from './geometry.ts';

const LINE_HEIGHT = 16;

export type Look = 'heading' | 'note' | 'code' | 'large';

interface LabelProps {
  x: number;
  /** Of the middle of the text. */
  y: number;
  anchor?: 'start' | 'middle' | 'end';
  look?: Look;
  tone?: Tone;
  /** It reads upwards. */
  turned?: boolean;
  /** It clears the lines behind it. */
  halo?: boolean;
  /** A string may have several lines. */
  children: ReactNode;
}

export function Label({
  x,
  y,
  anchor = 'middle',
  look,
  tone,
  turned,
  halo,
  children,
}: LabelProps): ReactNode {
  const lines = typeof children === 'string' ? children.split('\n') : [children];
  return lines.map((line, index) => (
    <text
      key={index}
      x={x}
      y={y + (index - (lines.length - 1) / 2) * LINE_HEIGHT}
      textAnchor={anchor}
      transform={turned ? `rotate(-90 ${x} ${y})` : undefined}
      data-look={look}
      data-tone={tone}
      data-halo={halo}
    >
      {line}
    </text>
  ));
}

/** A word of a sentence or a caption, in the colour of what it names. */
export function Toned({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <strong data-tone={tone}>{children}</strong>;
}

/** Part of a sentence or a caption that stays on one line. */
export function Formula({ children }: { children: ReactNode }): ReactNode {
  return <span className="formula">{children}</span>;
}

/** With a true minus sign, and never "−0.0". */
export function decimal(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) > 0 ? `−${size}` : size;
}

/** In capitals, as the lessons write it: `2B`. */
export const hex = (value: number, digits = 2): string =>
  value.toString(16).toUpperCase().padStart(digits, '0');
