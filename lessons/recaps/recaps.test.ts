import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../cli/testing/command.ts';
import { experimentOn } from '../../lab/catalogue.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { CHALLENGES } from '../challenges/catalogue.ts';
import { COURSE } from '../course.ts';
import { GLOSSARY } from '../reference/glossary.ts';
import { sectionsIn } from '../testing/text.ts';
import { checkRecap } from './check.ts';
import { RECAPS } from './recaps.ts';

const { json } = workspace();

/** With every switch spelt out, so that a default counts as its value. */
const identityOf = ({ name, switches }) => ({ name, ...experimentOn({ device: name, switches }).switches });

function devicesIn({ steps }) {
  return steps.flatMap(({ task, bench, solution }) => {
    const answers = task.kind === 'choice' ? Object.keys(task.options) : [solution];
    const fixed = answers.filter((answer) => typeof answer !== 'function');
    return [undefined, ...fixed].flatMap((answer) => bench(answer).devices);
  });
}

it('each part of the course has one recap, with a text, a why and terms that exist', () => {
  const text = readFileSync('lessons/recaps/recaps.mdx', 'utf8');
  expect(RECAPS.map(({ part }) => part)).toEqual(COURSE.map(({ part }) => part));
  for (const tag of ['Page', 'Why'])
    expect([...sectionsIn(text, tag).keys()]).toEqual(RECAPS.map(({ name }) => name));
  const terms = [...text.matchAll(/\(glossary:(.*?)\)/g)].map(([, term]) => term);
  expect(Object.keys(GLOSSARY)).toEqual(expect.arrayContaining(terms));
});

describe.each(RECAPS)('$name', (recap) => {
  it('has a device that no lesson of its part and no challenge has', () => {
    const { lessons } = COURSE.find(({ part }) => part === recap.part);
    const seen = [...lessons.flatMap(devicesIn), ...CHALLENGES.map(({ device }) => device)];
    expect(seen.map(identityOf)).not.toContainEqual(identityOf(recap.device));
  });

  it('passes its solution and fails its mistake', { tags: recap === RECAPS[0] ? [] : ['long'] }, () => {
    expect(json(`lesson check ${recap.name} --seed 1`).recaps).toEqual([
      { name: recap.name, steps: 1, seeds: 1, passed: 1, failures: [] },
    ]);
  });
});

it('the check notices a solution that fails, and a mistake that passes', async () => {
  const easy = { ...RECAPS[0], device: { name: 'aes/plain', switches: {} }, budget: { traces: 300 } };
  const swapped = { ...easy, solution: { analysis: 'dfa' }, mistake: { analysis: 'cpa' } };
  const failures = await withJob(1, (_job, pool) => checkRecap(pool, swapped, 1));
  expect(failures.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^the solution, .*dfa.*, failed: .*no faults/),
    expect.stringMatching(/^the mistake, .*cpa.*, passed/),
  ]);
});
