// Places in a drawing. The origin is at its top left, and y runs down.

/** Of every drawing. The narrowest column shows it at nine tenths of this size. */
export const WIDTH = 320;

export type Point = [x: number, y: number];

/** Blue, orange, green and pink; `plain` is grey, and `faint` is grey and dashed. */
export type Tone = 'plain' | 'first' | 'second' | 'good' | 'fourth' | 'faint';

export const pathThrough = (points: Point[]): string =>
  points.map(([x, y], index) => `${index === 0 ? 'M' : 'L'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');

export const degreesOf = (from: Point, to: Point): number =>
  (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/** The point halfway, moved to the left of the direction of travel by `aside`. */
export function besideMiddle(from: Point, to: Point, aside: number): Point {
  const across = to[0] - from[0];
  const down = to[1] - from[1];
  const share = aside / (Math.hypot(across, down) || 1);
  return [from[0] + across / 2 + down * share, from[1] + down / 2 - across * share];
}

/** On a dial: `turns` is 0 at the top, and goes clockwise to 1. */
export function onCircle([x, y]: Point, radius: number, turns: number): Point {
  return [x + radius * Math.sin(2 * Math.PI * turns), y - radius * Math.cos(2 * Math.PI * turns)];
}

interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

type Span = [least: number, most: number];

/** An area of the drawing, with the place in it of any pair of values. */
export interface Plot extends Area {
  right: number;
  bottom: number;
  x: (value: number) => number;
  y: (value: number) => number;
  at: (x: number, y: number) => Point;
}

export function plotOf({ across, up, ...area }: Area & { across: Span; up: Span }): Plot {
  const { left, top, width, height } = area;
  const shareOf = (value: number, [least, most]: Span): number => (value - least) / (most - least);
  const x = (value: number): number => left + width * shareOf(value, across);
  const y = (value: number): number => top + height * (1 - shareOf(value, up));
  return { ...area, right: left + width, bottom: top + height, x, y, at: (a, b) => [x(a), y(b)] };
}
