// The docs may point only at what exists.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { workspace } from '../cli/testing/command.ts';

const DOCS = readdirSync('docs', { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

const capturesOf = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);

/** As GitHub makes them from the headings. */
function anchorsOf(page) {
  return capturesOf(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Each relative link of a page, with the file and the anchor that it leads to. */
function linksOf(page) {
  const withoutCode = proseOf(page).replace(/`[^`]*`/g, '');
  return capturesOf(withoutCode, /\]\(([^\s):]+)\)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { link, file: path ? join(dirname(page), path) : page, anchor };
  });
}

const SOURCE_PATH =
  /`((?:\.ci|\.github|benchmarks|cli|common|compiler|docs|emulator|examples|lab|lessons|scripts|wasm|web)\/[^`\s]*)`/g;

/** A placeholder such as NAME or *, and all that follows it. */
const PLACEHOLDER = /\/(?:[A-Z]{2}|[^/]*\*).*/;

describe.each(['README.md', 'CHANGELOG.md', 'THIRD-PARTY.md', ...DOCS])('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken.map(({ link }) => link)).toEqual([]);
  });

  it('names only paths that the repository has', () => {
    const paths = capturesOf(proseOf(page), SOURCE_PATH);
    expect(paths.filter((path) => !existsSync(path.replace(PLACEHOLDER, '')))).toEqual([]);
  });
});

it('the index lists every page', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ file }) => file)];
  expect(DOCS.filter((page) => !listed.includes(page))).toEqual([]);
});

describe('the page on the command line', () => {
  const { leaklab } = workspace();

  it('has a row for every command', () => {
    const [, help] = leaklab('--help').stdout.split('Commands:');
    const commands = capturesOf(help, /^ {2}([a-z-]+)/gm).filter((command) => command !== 'help');
    const rows = capturesOf(proseOf('docs/reference/command-line.md'), /^\| `([a-z-]+)/gm);
    expect(commands).toContain('attack');
    expect(commands.filter((command) => !rows.includes(command))).toEqual([]);
  });
});
