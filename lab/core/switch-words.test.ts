import { expect, it } from 'vitest';
import { DEVICES } from './device.ts';
import { describeSwitch } from './switch-words.ts';

it.each([
  ['verifyEvery', '0', 'no verification'],
  ['verifyEvery', '12', 'verified every 12 steps'],
  ['rounds', '4', 'rounds 4'],
])('%s=%s reads as "%s"', (name, value, words) => {
  expect(describeSwitch(name, value)).toBe(words);
});

it.each(DEVICES)('no two settings of $name read alike, and none claims what it turns off', ({ switches }) => {
  const changes = Object.entries(switches).flatMap(([name, [, ...values]]) =>
    values.map((value) => ({ name, value, words: describeSwitch(name, value) })),
  );
  expect(new Set(changes.map(({ words }) => words)).size).toBe(changes.length);
  for (const { name, words } of changes.filter(({ value }) => value === 'false'))
    expect(words).not.toBe(describeSwitch(name, 'true'));
});
