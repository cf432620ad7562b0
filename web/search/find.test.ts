import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeSetup } from '../../lab/core/link.ts';
import { findAnalysis } from '../../lab/running/analyses.ts';
import { experimentsOf } from '../../lab/running/setups.ts';
import { ENTRIES } from './entries.ts';
import { find } from './find.ts';

const firstOf = (query, count = 3) =>
  find(query)
    .slice(0, count)
    .map(({ href }) => href);

it('finds everything by its own title, among the first ten', () => {
  const missed = ENTRIES.filter(({ title, href }) => !firstOf(title, 10).includes(href));
  expect(missed.map(({ title }) => title)).toEqual([]);
});

it.each([
  ['MASKING', '#/reference/glossary/masking'],
  ['másking', '#/reference/glossary/masking'],
  ['masikng', '#/reference/glossary/masking'],
  ['what is a ghost peak?', '#/reference/glossary/ghost-peak'],
  ['hamm wei', '#/reference/glossary/hamming-weight'],
  ['sbox', '#/reference/glossary/s-box'],
  ['point randomization', '#/reference/glossary/point-randomisation'],
  ['lesson 2', '#/lesson/a-pin-digit-by-digit'],
  ['noisy safe', '#/challenges/noisy-safe'],
  ['first steps recap', '#/lesson/first-steps-recap'],
  ['slides', '#/teach/playlist'],
  ['matrix', '#/matrix'],
])('finds "%s"', (query, href) => {
  expect(firstOf(query)).toContain(href);
});

it.each(['', ' ', '???', 'qqqqzzzz', '(.*'])('finds nothing for "%s"', (query) => {
  expect(find(query)).toEqual([]);
});

it('leads from each attack, test and device to a set-up that has it, and that suits its device', () => {
  const entries = ENTRIES.filter(({ kind }) => ['Attack', 'Test', 'Device'].includes(kind));
  expect(entries.length).toBeGreaterThan(50);
  for (const { kind, names, href } of entries) {
    const setup = decodeSetup(href.split('/')[2]);
    const [{ device }] = experimentsOf(setup);
    expect(kind === 'Device' ? device.name : setup.analysis).toBe(names);
    expect(findAnalysis(setup.analysis).fits(device), names).toBe(true);
  }
});

it('has each page of the reference, by its title', () => {
  for (const file of readdirSync('lessons/reference').filter((name) => name.endsWith('.mdx'))) {
    const [, title] = /title = '(.*)'/.exec(readFileSync(`lessons/reference/${file}`, 'utf8'));
    expect(firstOf(title, 1)).toEqual([`#/reference/${file.replace('.mdx', '')}`]);
  }
});
