// A script's `console.log`, and the limits on what it shows.
import { isList } from './arguments.ts';

export const MOST_LINES = 300;
export const LONGEST_LINE = 1000;
export const MOST_CHARTS = 20;

const MOST_ITEMS = 32;
const DEEPEST = 2;

function spell(value: unknown, depth: number): string {
  if (typeof value === 'string') return depth === 0 ? value : `'${value}'`;
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise (put await before what gave it)';
  if (!(value instanceof Object) || value instanceof Error) return String(value);
  if (depth > DEEPEST) return '…';
  if (!isList(value))
    return `{ ${Object.entries(value)
      .map(([name, item]) => `${name}: ${spell(item, depth + 1)}`)
      .join(', ')} }`;
  const shown = Math.min(value.length, depth === 0 ? MOST_ITEMS : MOST_ITEMS / 2);
  const items = Array.from({ length: shown }, (_, index) => spell(value[index], depth + 1));
  return `[${items.join(', ')}${value.length > shown ? `, … ${value.length - shown} more` : ''}]`;
}

export function lineOf(values: unknown[]): string {
  return values
    .map((value) => spell(value, 0))
    .join(' ')
    .slice(0, LONGEST_LINE);
}
