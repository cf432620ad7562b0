import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { expectMistake, workspace } from './testing/command.ts';

const { cwd, leaklab, json, write } = workspace();

it('compiles files as an editor on Windows saves them, into firmware whose leak has its line', () => {
  mkdirSync(join(cwd, 'include'));
  write('include/size.h', '#define SIZE (2 * HALF)\n');
  const lines = [
    '#include "size.h"',
    'int check(const char *key, const char *typed) { // é',
    '    for (int i = 0; i < SIZE; i++)',
    '        if (key[i] != typed[i]) return 0;',
    '    return 1;',
    '}',
  ];
  write('lock.c', `\ufeff${lines.join('\r\n')}`);
  expect(json('compile lock.c --out lock.elf --cpu m0 -Os -I include -D HALF=2')).toMatchObject({
    cpu: 'm0',
    level: 's',
    diagnostics: [],
  });
  const { status, stdout } = leaklab('constant-time lock.elf --fail-on-leak --call', 'check(key:4, input:4)');
  expect(stdout).toContain('lock.c:4');
  expect(status).toBe(1);
});

it('exits 2 with the place of an error, and writes nothing', () => {
  write('broken.c', 'int f(void) {\n    return 1\n}\n');
  expectMistake(leaklab('compile broken.c --out broken.elf'), /^broken\.c:2:13: error: expected ';'/m);
  expect(existsSync(join(cwd, 'broken.elf'))).toBe(false);
});

it('refuses what is no C file, or is too large', () => {
  write('large.c', ' '.repeat(2 ** 20));
  expectMistake(leaklab('compile large.c --out large.elf'), /larger than the compiler’s limit of 256 KiB/);
  write('wide.c', Buffer.from('\ufeffint x;', 'utf16le'));
  expectMistake(leaklab('compile wide.c --out wide.elf'), /UTF-16 text, which must be saved again as UTF-8/);
  expectMistake(leaklab('compile start.S --out start.elf'), /start\.S is not a \.c file/);
  expectMistake(leaklab('compile absent.c --out absent.elf'), /absent\.c/);
});
