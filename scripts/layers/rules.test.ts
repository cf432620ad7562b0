import { expect, it } from 'vitest';
import { problemsIn } from './rules.js';

const problemsOf = (imports) => problemsIn(new Map(Object.entries(imports)));

it('lets a file import from its own layer and from those below', () => {
  expect(problemsOf({ 'web/a.ts': ['web/b.ts', 'lab/core/c.ts'], 'lab/core/c.ts': ['common/d.ts'] })).toEqual(
    [],
  );
});

it.each([
  ['an import from above', { 'lab/core/a.ts': ['lab/victim/b.ts'] }, /not in a layer below/],
  ['an import from beside', { 'web/a.ts': ['cli/b.ts'] }, /not in a layer below/],
  ['a folder that has no layer', { 'lab/new/a.ts': [] }, /in no layer/],
  [
    'a cycle of files',
    { 'cli/a.ts': ['cli/b.ts'], 'cli/b.ts': ['cli/a.ts'] },
    /cli\/a.ts > cli\/b.ts > cli\/a.ts/,
  ],
  ['a cycle of folders', { 'cli/a.ts': ['cli/x/b.ts'], 'cli/x/c.ts': ['cli/d.ts'] }, /cli > cli\/x > cli/],
  [
    'an attack that reaches the key through another file',
    {
      'lab/systems/s/attacks/a/run.ts': ['lab/techniques/t.ts'],
      'lab/techniques/t.ts': ['lab/victim/draws.ts'],
    },
    /sees only its target.*t.ts > lab\/victim\/draws.ts/,
  ],
])('refuses %s', (_, imports, message) => {
  expect(problemsOf(imports)).toEqual([expect.stringMatching(message)]);
});
