import { expect, it } from 'vitest';
import { withJob } from '../../workers/pool.ts';
import { findSheet, runCell, setupOf } from './matrix.ts';

it.each([
  ['p256', 'Safe error', 'Always-add', 'key'],
  ['p256', 'Safe error', 'Uniform', 'fails'],
  ['p256', 'Sign change', 'Uniform + counter', 'partial'],
  ['x25519', 'Two flips at once', 'Checked + count of ones', 'key'],
  ['x25519', 'Two flips at once', 'Checked + counter', 'fails'],
  ['x448', 'Swap mask, averaged', '64-bit blind', 'partial'],
  ['x448', 'Swap mask, averaged', '256-bit blind', 'fails'],
  ['otp', 'Two tokens', 'AES, one garbling', 'key'],
  ['otp', 'Adaptive inputs', 'Adder, no hold-off', 'partial'],
  ['otp', 'Adaptive inputs', 'Adder', 'fails'],
])('%s: %s against %s is "%s"', async (name, row, column, verdict) => {
  const sheet = findSheet(name);
  const labelled = (all, wanted) => all.find(({ label }) => label === wanted);
  const setup = setupOf(sheet, labelled(sheet.rows, row), labelled(sheet.columns, column), 7);
  expect(await withJob(1, (job) => runCell(job, setup))).toMatchObject({ verdict });
});
