import { expect, test } from 'vitest';
import { folderOf } from './assignment.ts';
import { readClassList } from './class-list.ts';
import { fileOf } from './testing/class.ts';

const studentsIn = async (contents, name = 'class.csv') =>
  (await readClassList(fileOf(name, contents))).students;

const CLASS = [
  { id: '007', name: 'Student One' },
  { id: '008', name: 'Élève Deux' },
];

test.each([
  ['commas', 'ID,Name\n007,Student One\n008,Élève Deux\n'],
  ['Excel’s UTF-8', '\ufeff"Name","Student No."\r\n"Student One","007"\r\n"Élève Deux","008"\r\n,\r\n'],
  [
    'semicolons, and a line that says so',
    'sep=;\nMatrikelnummer;Vorname;Nachname;Note\n007;Student;One;1,5\n008;Élève;Deux;2,0',
  ],
  ['tabs and old Mac line ends', 'Name\tID\rStudent One\t007\rÉlève Deux\t008'],
  ['a title, gaps and a total', 'Students,,\n,,\n,Name,ID\n,Student One,007\n,,\n,Élève Deux,008\n,Total,2'],
  ['stray spaces and loose accents', ' NAME , id \n Student\u00a0 One ,007 \n"E\u0301le\u0300ve\nDeux",008'],
  ['one heading for both names', '"Last name, First name",ID\nStudent One,007\nÉlève Deux,008'],
  ['that heading between tabs', 'Last name, First name\tID\nStudent One\t007\nÉlève Deux\t008'],
  ['a preferred name and a UID', 'Preferred name,UID\nStudent One,007\nÉlève Deux,008'],
  ['a number sign', '#,Student #,Student\n1,007,Student One\n2,008,Élève Deux'],
  ['IDs kept as text', 'Name,ID\nStudent One,\'007\nÉlève Deux,"=""008"""'],
  [
    'a course site’s export',
    'First name,Last name,ID number,Email address\nStudent,One,007,a@example.org\nÉlève,Deux,008,b@example.org',
  ],
])('a class list with %s gives the same class', async (_, text) => {
  expect(await studentsIn(text)).toEqual(CLASS);
});

test('without IDs, a student is known by email or else by name', async () => {
  expect(await studentsIn('Name,ID,Email\nStudent 1,,a@example.org')).toEqual([
    { id: 'a@example.org', name: 'Student 1' },
  ]);
  expect((await studentsIn('Name\nOne, Student\n"Two, Student"')).map(({ id }) => id)).toEqual([
    'One, Student',
    'Two, Student',
  ]);
  expect((await studentsIn('<b>\n=1+1\n')).map(({ name }) => name)).toEqual(['<b>', '=1+1']);
});

test.each([
  ['Name\nStudent 1\nstudent 1', /row 3: "student 1" is also in row 2. Add a column "ID"/],
  ['Name,ID\nStudent 1,1\nStudent 2,', /row 3: "Student 2" has no ID/],
  ['Name,ID\nStudent 1,2.02401E+11', /rounded an ID to 2.02401E\+11/],
  ['Name,ID\nOne, Student,1', /row 2: it has more cells than there are headings/],
  ['Name,ID\n"Student 1,1\nStudent 2,2', /row 2: a quotation mark is never closed/],
  ['Student 1,1\nStudent 2,2', /no headings/],
  ['One, 1\nTwo, 2', /no headings/],
  ['Name,ID\n', /no students/],
  ['', /is empty/],
  [`Name\n${'x'.repeat(201)}`, /at most 200 characters/],
  [Array.from({ length: 1001 }, (_, index) => `Student ${index}`).join('\n'), /limit of 1,000 students/],
  ['x'.repeat(2 ** 21 + 1), /limit of 2 MiB/],
  [Buffer.from('Name\nÉlève', 'latin1'), /not UTF-8.*"CSV UTF-8"/],
  [Buffer.from('\ufeffName', 'utf16le'), /UTF-16.*"CSV UTF-8"/],
])('list %# is refused with its cause', async (contents, message) => {
  await expect(studentsIn(contents)).rejects.toThrow(message);
});

test.each([
  ['Students\nName,Group\nStudent 1,A', 'Student 1'],
  ['Students\n\nName\nStudent 1', 'Student 1'],
  ['Name,\nStudent 1,', 'Student 1'],
  ['OrgDefinedId,Name\n#17,Student 1', '#17'],
  ['Surname,ID\nSum,17', '17'],
])('no title is taken for a student, nor a student for a remark: %j', async (text, id) => {
  expect((await studentsIn(text)).map((student) => student.id)).toEqual([id]);
});

test.each([
  [['Student 1', 'Student 2', 'Student (visiting)', 'Student 3']],
  [['Student (visiting)', 'Student 1']],
  [['One, Student', 'Deux, Élève', 'Three, Student, Jr.', 'Student Four']],
])('without a heading, each line of %j is a student', async (names) => {
  expect(await studentsIn(names.join('\r\n'))).toEqual(names.map((name) => ({ id: name, name })));
});

test.each(['20210001.0', '20210001,00', '20,210,001', '20.210.001', '20\u202f210\u202f001', '20,210,001.00'])(
  'the ID %s is the number that a spreadsheet made it from',
  async (id) => {
    expect(await studentsIn(`Name;ID\nStudent 1;${id}`)).toEqual([{ id: '20210001', name: 'Student 1' }]);
  },
);

test('every column and row that is left out is named', async () => {
  const list = await readClassList(fileOf('class.csv', 'Lab 2,,\nID,Nimi,Empty\n1,Student 1,\nTotal,1,'));
  expect(list.leftOut).toEqual([
    'Columns not used: "Nimi".',
    expect.stringContaining('No student has a name'),
    'Not taken for students: row 1 ("Lab 2"), row 4 ("Total 1").',
  ]);
  expect((await readClassList(fileOf('class.csv', 'Name,ID\nStudent 1,1'))).leftOut).toEqual([]);
});

test('a workbook is told how to become a list', async () => {
  await expect(studentsIn('PK\x03\x04', 'class.xlsx')).rejects.toThrow(/a workbook.*"CSV UTF-8"/);
});

test('any name gives a folder of its own that is only a name', () => {
  const names = ['../../x', '=1+1', '1 1', '<b>', '$(b)', '-rf', 'CON', '???', '学生', 'é'.repeat(200)];
  const folders = names.map((name) => folderOf({ id: name, name }));
  expect(new Set(folders).size).toBe(names.length);
  for (const folder of folders) expect(folder).toMatch(/^[\p{L}\d][\p{L}\d-]{0,39}-[\da-f]{8}$/u);
});
