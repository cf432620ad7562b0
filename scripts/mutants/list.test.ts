import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { MUTANTS } from './list.js';

it.each(MUTANTS)('there is one place in $file where $fault', ({ file, right }) => {
  expect(readFileSync(file, 'utf8').split(right)).toHaveLength(2);
});
