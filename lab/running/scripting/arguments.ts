// Checks what a script passes to its tools. A student who knows C expects a compiler to catch these mistakes, and
// JavaScript would turn most of them into NaN in silence.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import type { Numbers } from './api.ts';

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

export function describeValue(value: unknown): string {
  if (value instanceof Promise) return 'a promise. Put await before the use of the bench that gave it';
  if (typeof value === 'string') return `the text "${value.slice(0, 40)}"`;
  if (typeof value === 'bigint') return `the BigInt ${value}n`;
  if (typeof value === 'function') return 'a function';
  if (isList(value)) return value.length === 0 ? 'an empty list' : 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `user` is the name of the function that was called. */
export function refusal(user: string, wanted: string, given: unknown): UserError {
  return new UserError(`${user} needs ${wanted}, but was given ${describeValue(given)}.`);
}

export function wholeIn(user: string, value: unknown, least: number, most: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most)
    return value as number;
  throw refusal(user, `a whole number from ${formatCount(least)} to ${formatCount(most)}`, value);
}

/** A trace stands for its samples, and true and false for 1 and 0. */
export function numbersOf(user: string, given: unknown): Numbers {
  const values = given instanceof Object && 'samples' in given ? given.samples : given;
  if (!isList(values)) throw refusal(user, 'a list of numbers', values);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (Number.isFinite(value) || typeof value === 'boolean') continue;
    throw new UserError(`${user} needs a list of numbers, but item ${index} is ${describeValue(value)}.`);
  }
  return Array.isArray(values) ? Float64Array.from(values) : (values as Numbers);
}

export const isTraceList = (given: unknown): boolean => Array.isArray(given) && given[0] instanceof Object;

/** The samples of each trace, and how many the longest has. */
export function rowsOf(user: string, traces: unknown, least = 1): { rows: Numbers[]; width: number } {
  if (!Array.isArray(traces)) throw refusal(user, 'a list of traces', traces);
  if (traces.length < least)
    throw new UserError(
      `${user} needs at least ${least === 1 ? 'one trace' : `${least} traces`} in a list, but was given ${traces.length || 'none'}.`,
    );
  const rows = Array.from(traces, (trace: unknown) => {
    const samples = trace instanceof Object && 'samples' in trace ? trace.samples : trace;
    if (!isList(samples)) throw refusal(user, 'a trace as each item of its list', samples);
    // To look through these on every call would take as long as the statistic, whose result is checked instead.
    return ArrayBuffer.isView(samples) ? (samples as Numbers) : numbersOf(user, samples);
  });
  return { rows, width: rows.reduce((most, row) => Math.max(most, row.length), 0) };
}

/** For a value at each sample, which is a number only if that sample was one in every trace. */
export function checkSamples(user: string, values: Float64Array): Float64Array {
  const position = values.findIndex((value) => !Number.isFinite(value));
  if (position < 0) return values;
  throw new UserError(
    `${user} needs numbers, but sample ${position} of a trace is ${values[position]}. Reading past the end of a list gives that.`,
  );
}
