import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findDevice } from '../../lab/catalogue.ts';
import { findSheet } from '../../lab/running/matrix/matrix.ts';
import { PAPERS } from '../../lab/running/tables/tables.ts';
import { findLesson, LESSONS } from '../course.ts';
import { GLOSSARY } from '../reference/glossary.ts';
import { functionIn } from './listings.ts';
import { PAPER_PAGES } from './papers.ts';

it('each paper with figures has a page', () => {
  const headings = (papers) => papers.map(({ name, title }) => [name, title]);
  expect(headings(PAPER_PAGES)).toEqual(headings(PAPERS));
});

describe.each(PAPER_PAGES)('$title', ({ name, sheets, lessons, opponent }) => {
  const text = readFileSync(`lessons/papers/${name}.mdx`, 'utf8');
  const parts = ['idea', 'attacks', ...(opponent ? ['game'] : []), 'contents'];

  it('has each of its parts, and names sheets, lessons and a device that exist', () => {
    expect([...text.matchAll(/<Page id="(.*?)">/g)].map(([, id]) => id)).toEqual(parts);
    expect(sheets.map((sheet) => findSheet(sheet).name)).toEqual(sheets);
    expect(lessons.map((lesson) => findLesson(lesson).name)).toEqual(lessons);
    if (opponent) expect(findDevice(opponent).keeps).toBeDefined();
  });

  it('links only to terms, steps and parts that exist', () => {
    const targets = [
      ...Object.keys(GLOSSARY).map((term) => `glossary:${term}`),
      ...[...parts, 'figures'].map((part) => `#/papers/${name}/${part}`),
      ...LESSONS.flatMap((lesson) =>
        ['', ...lesson.steps.map(({ id }) => `/${id}`)].map((step) => `#/lesson/${lesson.name}${step}`),
      ),
    ];
    const links = [...text.matchAll(/\]\((.*?)\)/g)].map(([, target]) => target);
    expect(links.filter((link) => !targets.includes(link))).toEqual([]);
  });

  it('shows whole functions of our C', () => {
    const listings = [...text.matchAll(/<Beside file="(.*?)" names=\{\[(.*?)\]\}/g)];
    expect(listings.length).toBeGreaterThan(0);
    for (const [, file, names] of listings)
      for (const [wanted] of names.matchAll(/\w+/g)) {
        const code = functionIn(readFileSync(file, 'utf8'), wanted);
        expect(code.split('\n')[0]).toContain(`${wanted}(`);
        expect(code.split('{').length).toBe(code.split('}').length);
      }
  });
});

it('a listing is the definition, and not a declaration or a call', () => {
  const source = 'void f(int);\nvoid g(void) {\n    f(1);\n}\nvoid f(int x) {\n    if (x) {\n    }\n}\n';
  expect(functionIn(source, 'f')).toBe('void f(int x) {\n    if (x) {\n    }\n}');
  expect(() => functionIn(source, 'h')).toThrow('does not define h');
});
