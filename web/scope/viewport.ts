// The stretch of samples on the screen. Sample p covers p to p + 1, and the ends need not be whole.
import { clamp } from '../../common/numbers.ts';
import type { Range } from '../../common/range.ts';

export const spanOf = ({ from, to }: Range): number => to - from;

/** The nearest viewport that lies within the trace and shows at least one sample. */
export function confined(wanted: Range, length: number): Range {
  const span = clamp(spanOf(wanted), 1, length);
  const from = clamp(wanted.from, 0, length - span);
  return { from, to: from + span };
}

export function panned({ from, to }: Range, by: number): Range {
  return { from: from + by, to: to + by };
}

/** A factor above 1 zooms in. `anchor` stays where it is on the screen. */
export function zoomed(viewport: Range, factor: number, anchor: number): Range {
  const scale = Math.max(1 / factor, 1 / spanOf(viewport));
  return { from: anchor + (viewport.from - anchor) * scale, to: anchor + (viewport.to - anchor) * scale };
}

export function shows({ from, to }: Range, position: number | null): position is number {
  return position !== null && position + 0.5 >= from && position + 0.5 <= to;
}

/** Where buttons and keys zoom: on the cursor if it is in sight. */
export function focusOf(viewport: Range, cursor: number | null): number {
  return shows(viewport, cursor) ? cursor + 0.5 : (viewport.from + viewport.to) / 2;
}

export function following(viewport: Range, position: number | null): Range {
  const offset = (position ?? 0) + 0.5 - focusOf(viewport, null);
  return position === null || shows(viewport, position) ? viewport : panned(viewport, offset);
}

const CLOSE_UP = 200;

/** Close enough to tell one sample from the next, with this one in the middle. */
export function around(viewport: Range, position: number): Range {
  const reach = Math.min(spanOf(viewport), CLOSE_UP) / 2;
  return { from: position + 0.5 - reach, to: position + 0.5 + reach };
}

/** The samples that are in sight, in whole or in part. */
export function samplesIn({ from, to }: Range): Range {
  return { from: Math.floor(from + 1e-6), to: Math.ceil(to - 1e-6) };
}

/** Both samples, and those between. */
export function between(first: number, second: number): Range {
  return { from: Math.min(first, second), to: Math.max(first, second) + 1 };
}
