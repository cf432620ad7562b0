import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ASSIGNMENT, newAssignment } from '../../lab/running/assignments/assignment.ts';
import { writeDocument } from '../../lab/running/assignments/documents.ts';
import { classOf, handInOf } from '../../lab/running/assignments/testing/class.ts';
import { expectMistake, workspace } from '../testing/command.ts';

const { cwd, leaklab, json, numpy, write } = workspace();
const assignment = newAssignment('Lab', ['pin'], classOf(4));
const work = assignment.students.map((student) => handInOf(assignment, student, {}));
write('secret.json', writeDocument(ASSIGNMENT, assignment));
for (const [index, text] of work.entries()) write(`${index}.json`, text);

test('every hand-in is marked or listed, whatever its name and wherever it leads', () => {
  mkdirSync(join(cwd, 'in/.hidden'), { recursive: true });
  numpy(`import warnings, zipfile
warnings.simplefilter('ignore')
with zipfile.ZipFile('in/all.zip', 'w') as archive:
    for name in ['0.json', '1.json']: archive.write(name, 'work.json')`);
  write('in/.dotted.json', work[2]);
  symlinkSync('../3.json', join(cwd, 'in/link.json'));
  symlinkSync('nowhere', join(cwd, 'in/broken.json'));
  symlinkSync('.', join(cwd, 'in/loop'));
  const { rows, refused } = json('assignment mark secret.json in in/link.json 3.json');
  expect(rows.map(({ counted, flags }) => [counted?.file, ...flags])).toEqual([
    ['in/all.zip/work.json'],
    ['in/all.zip/work.json (2)'],
    ['in/.dotted.json'],
    ['3.json'],
  ]);
  expect(refused.map(({ file }) => file)).toEqual(['in/.hidden', 'in/broken.json']);
});

test('a hand-in cannot print a line of its own', () => {
  const FALSE_LINE = '\nStudent 2 (s1002)  100%';
  write('guest.json', handInOf(assignment, { id: 'x', name: `Guest${FALSE_LINE}` }, {}));
  write(`again${FALSE_LINE}`, handInOf(assignment, assignment.students[0], {}, new Date(0)));
  const { stdout } = leaklab('assignment mark secret.json 0.json guest.json', `again${FALSE_LINE}`);
  expect(stdout).toMatch(/again.Student 2[^]*Guest.Student 2/);
  expect(stdout).not.toContain(FALSE_LINE);
});

test('the marks replace earlier marks, and no other table', () => {
  write('class.csv', 'Name,ID\nStudent 1,s1001\n');
  expectMistake(leaklab('assignment mark secret.json 0.json --out class.csv'), /not a mark sheet/);
  json('assignment mark secret.json 0.json --out marks.csv');
  json('assignment mark secret.json 0.json 1.json --out marks.csv');
  expect(readFileSync(join(cwd, 'marks.csv'), 'utf8').match(/"marked"/g)).toHaveLength(2);
});

test('enrol adds, and removes only with --remove', () => {
  write('changing.json', writeDocument(ASSIGNMENT, assignment));
  write('short.csv', 'Name,ID\nStudent 1,s1001\n');
  expect(json('assignment enrol changing.json --name Late --id 007').students).toHaveLength(5);
  expect(leaklab('assignment enrol changing.json short.csv').stdout).toMatch(
    /--remove: Student 2 .*Late \(007\)/,
  );
  expect(json('assignment enrol changing.json short.csv --remove').removed).toHaveLength(4);
});
