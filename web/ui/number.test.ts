import { expect, it } from 'vitest';
import { readCount, readNumber } from './number.ts';

it.each([
  ['1200', 1200],
  [' 1,200 ', 1200],
  ['1 200', 1200],
  ['1e3', 1000],
  ['2.5', 2.5],
  ['2,5', 2.5],
  ['0,125', 0.125],
  ['.5', 0.5],
  ['', undefined],
  ['ten', undefined],
  ['1,2,3', undefined],
])('reads "%s" as %s', (text, value) => {
  expect(readNumber(text)).toBe(value);
});

it('takes no count whose point may group thousands', () => {
  expect(['1.000', ' 20.000 ', '2.000.000'].map(readCount)).toEqual([undefined, undefined, undefined]);
  expect(['1,000', '2.5e3', '-14'].map(readCount)).toEqual([1000, 2500, -14]);
  expect(readNumber('1.000')).toBe(1);
});
