import { UserError } from '../../common/errors.ts';
import type { Range } from '../../common/range.ts';

/** The part of a call that is recorded: some cycles, or the first call of a function. */
export type Window = Range | { function: string };

/** `outer/inner` is the first call of `inner` once `outer` has begun. */
export const functionsIn = (window: { function: string }): string[] => window.function.split('/');

export const WHOLE_CALL: Range = { from: 0, to: Infinity };

/** Reads a function's name, or `FROM:TO` with either end optional. */
export function parseWindow(text: string): Window {
  const trimmed = text.trim();
  if (/^[^\d\s:-][^\s:]*$/.test(trimmed)) return { function: trimmed };
  const [, from, to] = /^(\d{0,15})\s*:\s*(\d{0,15})$/.exec(trimmed) ?? [];
  if (from === undefined) {
    throw new UserError(
      `The window "${text}" is neither a function's name nor FROM:TO in cycles, such as 100:600.`,
    );
  }
  const range = { from: Number(from), to: to ? Number(to) : Infinity };
  if (range.to <= range.from)
    throw new UserError(`The window ${trimmed} is empty: it must end after it starts.`);
  return range;
}
