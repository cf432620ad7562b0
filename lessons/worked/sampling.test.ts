import { expect, it } from 'vitest';
import { upTo } from '../../common/arrays.ts';
import { jacobi } from '../../wasm/crypto/bn/curves.ts';
import { hasPoint, jacobiOperations, nextWithPoint, rightSide } from './sampling.ts';

it('has the points that lesson 18 counts on', () => {
  expect(upTo(17).filter(hasPoint)).toEqual([0, 4, 5, 8, 9, 10, 12, 14, 16]);
  expect([1, 2, 3, 4, 5].map(nextWithPoint)).toEqual([4, 4, 4, 4, 5]);
  expect([1, 4, 5].map(rightSide)).toEqual([3, 15, 8]);
});

it('swaps as often as the attack predicts for the firmware', () => {
  for (const number of upTo(17))
    expect(jacobiOperations(number).filter((each) => each === 'swap')).toHaveLength(
      jacobi(BigInt(number), 17n).swaps,
    );
});
