import { expect, it } from 'vitest';
import { DEVICES, findDevice } from '../catalogue.ts';
import { titleOf } from '../core/device.ts';

it.each([
  ['verifyEvery', '0', 'no verification'],
  ['verifyEvery', '12', 'verified every 12 steps'],
  ['rounds', '4', 'rounds 4'],
])('%s=%s reads as "%s"', (name, value, words) => {
  expect(titleOf(findDevice('p256/uniform'), { [name]: value })).toBe(`Uniform P-256, ${words}`);
});

it.each(DEVICES)('no two settings of $name read alike', (device) => {
  const titles = Object.entries(device.switches).flatMap(([name, [, ...values]]) =>
    values.map((value) => titleOf(device, { [name]: value })),
  );
  expect(new Set([device.title, ...titles]).size).toBe(titles.length + 1);
});

it.each(DEVICES)('$name does not claim what a switch turns off', ({ switches, switchWords = {} }) => {
  const turnedOff = Object.keys(switches).filter((name) => switches[name][0] === 'true');
  expect(turnedOff.filter((name) => name in switchWords)).toEqual([]);
});
