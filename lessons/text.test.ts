// The rules for what a student reads. They need no build.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SHEETS } from '../lab/running/matrix/matrix.ts';
import { LESSONS } from './course.ts';
import { PAPER_PAGES } from './papers/papers.ts';
import { GLOSSARY } from './reference/glossary.ts';
import { SOURCES } from './reference/sources.ts';
import { MOST_WORDS, sectionsIn, showsFirmware, textOf, wordsInStep } from './testing/text.ts';

const REFERENCE = readdirSync('lessons/reference').flatMap((name) => /(.*)\.mdx/.exec(name)?.[1] ?? []);
const TARGETS = [
  ...Object.keys(GLOSSARY).map((term) => `glossary:${term}`),
  ...REFERENCE.map((page) => `#/reference/${page}`),
  ...LESSONS.map(({ name }) => `#/lesson/${name}`),
  '#/matrix',
  ...SHEETS.map(({ name }) => `#/matrix/${name}`),
  ...PAPER_PAGES.map(({ name }) => `#/papers/${name}`),
  '#/game',
  '#/workshop',
  '#/own/traces',
  '#/own/firmware',
];

describe.each(LESSONS)('$folder', (lesson) => {
  const text = textOf(lesson);
  const ids = lesson.steps.map(({ id }) => id);

  it('has 5 to 9 steps, each with hints, a text and a why, and ends with what is not stopped', () => {
    expect(ids.length >= 5 && ids.length <= 9).toBe(true);
    expect([...sectionsIn(text, 'Page').keys()]).toEqual(['start', ...ids, 'end']);
    expect([...sectionsIn(text, 'Why').keys()]).toEqual(ids);
    for (const { id, hints } of lesson.steps) expect(hints.length, id).toBeGreaterThan(0);
    expect(sectionsIn(text, 'Page').get('end')).toMatch(/### What .* not stop/);
  });

  it(`has at most ${MOST_WORDS} words in a step`, () => {
    for (const id of ids) expect(wordsInStep(text, id), id).toBeLessThanOrEqual(MOST_WORDS);
  });

  it('shows the firmware under attack, or has the student write it', () => {
    expect(showsFirmware(lesson)).toBe(true);
  });

  it('has at least two pictures', () => {
    expect(new Set(text.match(/<Picture name=".*?"/g)).size).toBeGreaterThanOrEqual(2);
  });

  it('links only to terms, pages and sources that exist', () => {
    const links = [...text.matchAll(/\]\((.*?)\)/g)].map(([, target]) => target);
    expect(links.filter((link) => !TARGETS.includes(link))).toEqual([]);
    expect(Object.keys(SOURCES)).toEqual(expect.arrayContaining(lesson.sources));
  });
});

it('counts the words of a step’s prose and captions, and no others', () => {
  const page =
    'One $x + y$ two.\n<Excerpt of="a.c" mark={[\'p->x\']} note="a > b">Three.</Excerpt>\n```c\nint i;\n```';
  expect(wordsInStep(`<Page id="a">${page}</Page><Why id="a">Four [five](glossary:cpa).</Why>`, 'a')).toBe(5);
});
