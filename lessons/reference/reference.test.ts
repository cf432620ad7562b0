import { readdirSync, readFileSync } from 'node:fs';
import mdx from '@mdx-js/rollup';
import rehypeKatex from 'rehype-katex';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import { describe, expect, it } from 'vitest';
import { normalTail } from '../../lab/statistics/thresholds.ts';
import { thresholdFor } from '../../lab/techniques/guessing/standing.ts';
import { GLOSSARY } from './glossary.ts';

const pages = readdirSync('lessons/reference').filter((name) => name.endsWith('.mdx'));

describe.each(pages)('%s', (name) => {
  const text = readFileSync(`lessons/reference/${name}`, 'utf8');

  it('compiles, with one title and sound mathematics', async () => {
    const plugin = mdx({ remarkPlugins: [remarkGfm, remarkMath], rehypePlugins: [rehypeKatex] });
    const { code } = await plugin.transform(text, name);
    // The page makes its one heading from the exported title.
    expect(code).toMatch(/^export const title = '.+';$/m);
    expect(code).not.toMatch(/\(_components\.h1\b/);
    expect(code).not.toMatch(/katex-error|_missingMdxReference\("(?!Picture")/);
  });

  it('links only to terms and pages that exist', () => {
    const targets = [
      ...Object.keys(GLOSSARY).map((term) => `glossary:${term}`),
      ...pages.map((page) => `#/reference/${page.replace('.mdx', '')}`),
    ];
    const links = [...text.matchAll(/\]\((.*?)\)/g)].map(([, target]) => target);
    expect(links.length).toBeGreaterThan(0);
    expect(links.filter((link) => !targets.includes(link))).toEqual([]);
  });
});

it('gives the figures that the lab uses, in the primer on correlation', () => {
  const { correlation } = thresholdFor({ traces: 10_000, isLast: true, watched: false }, 256 * 500);
  expect(correlation * Math.sqrt(10_000)).toBeCloseTo(6, 0);
  expect(normalTail(7e-6)).toBeCloseTo(4.5, 1);
});
