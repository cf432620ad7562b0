// What a script's `plot` is to draw.
import { UserError } from '../../../common/errors.ts';
import { thinned } from '../../statistics/thinning.ts';
import { isList, numbersOf, refusal } from './arguments.ts';

export const MOST_SERIES = 4;
export const LONGEST_NAME = 80;

export interface Chart {
  title: string;
  /** The names of the axes. */
  x: string;
  y: string;
  dots: boolean;
  /** Each has `count` values, of which it keeps those that `thinned` does. */
  series: { name: string; count: number; values: Float32Array }[];
}

const OPTIONS = ['title', 'x', 'y', 'dots'];

export function chartOf(given: unknown, options: unknown = {}): Chart {
  const { title = 'Your plot', ...rest } = (
    typeof options === 'string' ? { title: options } : { ...(options as object) }
  ) as Record<string, unknown>;
  const stray = Object.keys(rest).find((name) => !OPTIONS.includes(name));
  if (stray !== undefined)
    throw new UserError(`plot has no option "${stray}". Choose from ${OPTIONS.join(', ')}.`);
  if (!(given instanceof Object) || given instanceof Promise)
    throw refusal('plot', 'a list of numbers', given);

  const isTrace = 'samples' in given;
  const {
    x = isTrace ? 'sample' : 'position in the list',
    y = isTrace ? 'power' : 'value',
    dots = false,
  } = rest;
  const named =
    isTrace || isList(given) ? [[y, given]] : Object.entries<unknown>(given as Record<string, unknown>);
  if (named.length === 0 || named.length > MOST_SERIES)
    throw new UserError(`A plot takes 1 to ${MOST_SERIES} lists, as in plot({ before, after }).`);
  const nameOf = (name: unknown): string => String(name).slice(0, LONGEST_NAME);
  const series = named.map(([name, list]) => {
    const values = numbersOf('plot', list);
    return { name: nameOf(name), count: values.length, values: Float32Array.from(thinned(values)) };
  });
  return { title: nameOf(title), x: nameOf(x), y: nameOf(y), dots: Boolean(dots), series };
}
