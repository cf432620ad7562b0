import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compile } from '../emulator/testing/gcc.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { cwd, leaklab, json, numpy, write } = workspace();

test('an assignment is set, solved, handed in and marked on the command line', () => {
  write('class.csv', 'Name,ID\r\n=1+1,1\r\nStudent 2,2\r\n');
  expect(json('assignment new class.csv --title', 'Lab 2').out).toBe('lab-2-secret.json');
  expect(statSync(join(cwd, 'lab-2-secret.json')).mode & 0o077).toBe(0);
  expectMistake(leaklab('assignment new class.csv --title', 'Lab 2'), /exists, and may hold/);
  expectMistake(leaklab('assignment new class.csv --title x --task cpa'), /first-round/);
  expectMistake(leaklab('assignment files lab-2-secret.json --out lab-2-secret.json'), /must end in \.zip/);

  json('assignment files lab-2-secret.json');
  const { path, shape, meta } = numpy(`import zipfile
archive = zipfile.ZipFile('lab-2-students.zip')
archive.extractall('out')
path = 'out/' + archive.namelist()[1]
file = np.load(path)
show({'path': path, 'shape': file['traces'].shape, 'meta': json.loads(file['meta'].tobytes())})`);
  expect([shape[0], meta.sheet.student.name, meta.key, meta.seed]).toEqual([
    120,
    '=1+1',
    undefined,
    undefined,
  ]);

  mkdirSync(join(cwd, 'in'));
  const { key } = json('attack cpa', path);
  expectMistake(leaklab(`assignment hand-in ${path} --answer first-round=12`), /32 hex digits/);
  expect(leaklab(`assignment hand-in ${path} --answer first-round=${key} --out in/a.json`).stdout).toContain(
    'no reasons',
  );
  expectMistake(leaklab(`assignment hand-in ${path} --out lab-2-secret.json`), /exists/);
  json('assignment hand-in in/a.json --out in/a.json --reason', 'first-round=Weight = power.');
  write('in/b.json', '{');

  // A late student joins, and the files that are out stay valid.
  write('class.csv', 'Name,ID\r\nStudent 3,3\r\n=1+1,1\r\nStudent 2,2\r\n');
  expect(leaklab('assignment enrol lab-2-secret.json class.csv').stdout).toContain('Added 1: Student 3 (3).');

  const { stdout, status } = leaklab('assignment mark lab-2-secret.json in --out marks.csv');
  expect(status).toBe(0);
  expect(stdout).toMatch(/=1\+1 \(1\) +100% +16\/16\nStudent 2 \(2\) +missing/);
  expect(stdout).toContain('in/b.json: It is cut short');
  expect(readFileSync(join(cwd, 'marks.csv'), 'utf8')).toMatch(
    /^"'=1\+1","1","marked",100,.*"Weight = power\."/m,
  );
});

test('a lecturer sets their own firmware and their own C, and a student solves both', () => {
  write('class.csv', 'Name,ID\nStudent 3,3\n');
  write('aes.elf', compile(['-O2', 'cli/testing/ordinary-aes.c']));
  write('other.json', '{}');
  const traced =
    'assignment firmware-task aes.elf --call set_key(key:16) --call encrypt(input:16) --window 0:400';
  expect(json(`${traced} --noise 1 --traces 200 --title AES`).notes[0]).toContain('found all 16 bytes');
  expectMistake(leaklab(`${traced} --title AES --out other.json`), /not a task file/);

  // As an editor on Windows saves them.
  for (const name of ['tag.c', 'tag-solution.c'])
    write(name, `\ufeff${readFileSync(`web/assignments/example/${name}`, 'utf8').replaceAll('\n', '\r\n')}`);
  const defended = 'assignment defence-task tag.c --call check_tag(key:16,input:16,out:1) --title Tag';
  expectMistake(leaklab(`${defended} --check speed`), /constant-time/);
  const { par, budget } = json(`${defended} --check constant-time --solution tag-solution.c`);
  expect(budget).toBe(2 * par);

  const { tasks } = json(
    'assignment new class.csv --title Own --task aes.task.json --task tag.task.json --task key-in-hex',
  );
  expect(tasks).toEqual(['aes', 'tag', 'key-in-hex']);
  json('assignment files own-secret.json');
  const folder = numpy(`import zipfile
archive = zipfile.ZipFile('own-students.zip')
archive.extractall('own')
show('own/' + archive.namelist()[0].split('/')[0])`);

  const broken = leaklab(`assignment judge ${folder}/sheet.json --code tag=${folder}/tag/tag.c`);
  expect([broken.status, broken.stdout]).toEqual([
    1,
    expect.stringMatching(/^tag: 0 of 100 points[^]*^tag\.c:7: /m),
  ]);
  expectMistake(leaklab(`assignment hand-in ${folder}/sheet.json --answer tag=12`), /--code tag=/);
  write('large.c', ' '.repeat(2 ** 20) + 'int x;');
  expectMistake(leaklab(`assignment hand-in ${folder}/sheet.json --code tag=large.c`), /20,000 characters/);

  const { key } = json('attack cpa', `${folder}/aes.npz`);
  const saved = leaklab(
    `assignment hand-in ${folder}/aes.npz --answer aes=${key} --code tag=tag-solution.c --out own.json`,
  );
  expect(saved.stdout).toContain('no code of yours or reasons for "The key in hex"');
  expect(json('assignment judge own.json').tasks).toMatchObject([{ name: 'tag', points: 100 }]);
  expect(leaklab('assignment mark own-secret.json own.json').stdout).toMatch(
    /Student 3 \(3\) +66\.7% +16\/16 +100\/100 \(\d+ cycles\) +0\/100\n/,
  );
});
