import { readdirSync, readFileSync } from 'node:fs';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, it } from 'vitest';
import { PICTURES } from './catalogue.ts';

const names = PICTURES.map(({ name }) => name);

it('the texts show every picture, and name no other', () => {
  const shown = readdirSync('lessons', { recursive: true })
    .filter((file) => file.endsWith('.mdx'))
    .flatMap((file) => [...readFileSync(`lessons/${file}`, 'utf8').matchAll(/<Picture name="(.*?)"/g)])
    .map(([, name]) => name);
  expect([...new Set(shown)].sort()).toEqual(names.toSorted());
});

it.each(PICTURES)(
  '$name is drawn with a text alternative and a caption, and no colour of its own',
  async ({ load }) => {
    const markup = renderToStaticMarkup(createElement(await load()));
    expect(markup).toMatch(/<svg [^>]*role="img" aria-label="[^"]{40,}"/);
    expect(markup).toMatch(/<figcaption><strong>.*?<\/strong> .{15,}<\/figcaption>/);
    expect(markup).not.toMatch(/NaN|undefined|\[object/);
    expect(markup).not.toMatch(/\b(fill|stroke|color)(="|:)(?!none|var\()/);
  },
);
