import { expect, it } from 'vitest';
import { upTo } from '../../common/arrays.ts';
import { factorsOf, mixed, shifted } from './aes-errors.ts';

it('moves bytes as ShiftRows does in FIPS 197', () => {
  const sources = [0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11];
  expect(sources.map(shifted)).toEqual(upTo(16));
});

it('spreads an error by a column of the matrix of MixColumns', () => {
  const matrix = [
    [2, 3, 1, 1],
    [1, 2, 3, 1],
    [1, 1, 2, 3],
    [3, 1, 1, 2],
  ];
  for (const row of upTo(4)) {
    expect(mixed(8 + row)).toEqual([8, 9, 10, 11]);
    expect(factorsOf(8 + row)).toEqual(matrix.map((factors) => factors[row]));
  }
});
