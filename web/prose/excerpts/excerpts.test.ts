import { evaluate } from '@mdx-js/mdx';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import * as runtime from 'react/jsx-runtime';
import { expect, it } from 'vitest';
import { cut, diff, withRole } from './cutting.ts';
import { Excerpt } from './Excerpt.tsx';
import { remarkExcerpts } from './plugin.ts';

const source = `int early(int *a) {
    /* Leaks. */
    for (int i = 0; i < 8; i++) {
        if (a[i]) return 0; // here
    }

    a[0] = 0;
    return 1;
}

int even(int *a) {
    int any = 0;
    for (int i = 0; i < 8; i++) {
        any |= a[i];
    }
    return !any;
}
`;

const SIGNS = { marked: '^', added: '+', removed: '-' };
const drawn = (lines) =>
  lines.map(({ role, indent, pieces }) =>
    `${SIGNS[role] ?? ''}${' '.repeat(indent)}${pieces.map(({ text }) => text).join('')}`.trimEnd(),
  );
const linesOf = (functionName, places) => cut({ source, functionName, places, hidesComments: true });

it('cuts out runs of lines, with a gap only where code is left out', () => {
  expect(drawn(withRole(linesOf('early', ['for ... return 0', '}', 'return 1']), 'marked', ['if']))).toEqual([
    'for (int i = 0; i < 8; i++) {',
    '^    if (a[i]) return 0;',
    '}',
    '⋯',
    'return 1;',
  ]);
});

it('shows a protection as a diff', () => {
  expect(drawn(diff(linesOf('early', ['for ... }']), linesOf('even', ['any ... return'])))).toEqual([
    '+int any = 0;',
    'for (int i = 0; i < 8; i++) {',
    '-    if (a[i]) return 0;',
    '+    any |= a[i];',
    '}',
    '+return !any;',
  ]);
});

async function markupOf(text) {
  const { default: Text } = await evaluate(text, { ...runtime, remarkPlugins: [remarkExcerpts] });
  return renderToStaticMarkup(createElement(Text, { components: { Excerpt } }));
}

const LOCK = 'of="pin/early-exit.c#compare_early_exit"';

it('draws the real source, with the note under the marked line', async () => {
  const markup = await markupOf(`<Excerpt ${LOCK} mark={['!=']} note="It leaks.">The lock.</Excerpt>`);
  expect(markup.replace(/<.*?>/g, '')).toMatch(/^pin\/early-exit\.c.*▲if \(.*!=.*It leaks\..*The lock\.$/);
});

it.each([
  [`${LOCK} mark="memcmp"`, 'No line has "memcmp"'],
  ['of="pin/early-exit.c#gone"', 'does not define gone'],
  [`${LOCK} marks="!="`, 'no attribute "marks"'],
])('an excerpt with %s fails, and names its line', async (attributes, words) => {
  await expect(markupOf(`Text.\n\n<Excerpt ${attributes} />`)).rejects.toThrow(
    new RegExp(`line 3: .*${words}`),
  );
});
