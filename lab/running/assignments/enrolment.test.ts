import { expect, test } from 'vitest';
import { newAssignment } from './assignment.ts';
import { parseClassList, studentOf } from './class-list.ts';
import { compareClass, describeEnrolment, enrol } from './enrolment.ts';
import { trueAnswer } from './testing/class.ts';

const listOf = (rows) => parseClassList(`Name,ID\n${rows}`).students;
const assignment = newAssignment('Lab', ['pin'], listOf('One,007\nTwo,008\nThree,109'));
const pinsOf = (set) => set.students.map((student) => trueAnswer(set, student, 'pin'));
const compared = (list) => compareClass(assignment.students, list);

test('a late student is added, and nobody else changes', () => {
  const changed = enrol(assignment, compared([studentOf(' Late ', '110')]), false);
  expect(changed.students).toEqual([...assignment.students, { id: '110', name: 'Late' }]);
  expect(pinsOf(changed).slice(0, 3)).toEqual(pinsOf(assignment));
});

test('students are removed only when that is asked for, and are named', () => {
  const comparison = compared(listOf('Uno,007\nFour,110'));
  expect(enrol(assignment, comparison, false).students).toEqual(
    listOf('Uno,007\nTwo,008\nThree,109\nFour,110'),
  );
  expect(enrol(assignment, comparison, true).students).toEqual(listOf('Uno,007\nFour,110'));
  expect(describeEnrolment(comparison, true)).toEqual([
    'Added 1: Four (110).',
    'Removed 2: Two (008); Three (109).',
    'Renamed 1: One (007) is now Uno.',
    'The keys and the traces of 1 student are as before.',
  ]);
  expect(() => enrol(assignment, compared(listOf('Four,110')), true)).toThrow(
    'No student of the present class',
  );
});

test('a list whose IDs have lost their leading zeros changes nothing', () => {
  expect(enrol(assignment, compared(listOf('One,7\nTwo,8\nThree,109')), true)).toEqual(assignment);
});

test.each([
  [{ id: '20210001.0', name: 'One' }],
  [{ id: '20210001', name: '20210001' }],
  [{ id: 'One', name: 'One' }],
])('%j keeps that ID when the list is read in full', (before) => {
  expect(compareClass([before], listOf('One,20210001.0'))).toMatchObject({
    staying: [{ id: before.id, name: 'One' }],
    added: [],
    absent: [],
  });
});

test('one who may be in the class under another ID is asked about', () => {
  expect(() => compared(listOf('One,555'))).toThrow('One (555) may be One (007)');
  expect(() => compared(listOf('Other,7'))).toThrow('Other (7) may be One (007)');
  expect(compared(listOf('One,555\nOne,007')).added).toEqual([{ id: '555', name: 'One' }]);
});
