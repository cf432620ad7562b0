// Changing the class of an assignment. A student's keys derive from their ID, so one who stays keeps the ID that they had.
import { UserError } from '../../../common/errors.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Assignment } from './assignment.ts';
import { identityOf, labelOf, MOST_STUDENTS, plainId, type Student } from './class-list.ts';

/** A class against a list. */
export interface Comparison {
  /** In both, with the ID of the class and the name of the list. */
  staying: Student[];
  /** Only in the list. */
  added: Student[];
  /** Only in the class. */
  absent: Student[];
  /** Each of those staying whom the list names otherwise, as "before is now after". */
  renamed: string[];
}

const hasBoth = ({ id, name }: Student): boolean => id !== name;

/** A spreadsheet strips an ID's leading zeros. */
const numberOf = ({ id }: Student): string => identityOf(plainId(id)).replace(/^0+(?=\d+$)/, '');

/** One of the class whom the list gives under another ID. Where that is not sure, the lecturer must say. */
function findAgain(student: Student, absent: Student[]): Student | undefined {
  const number = numberOf(student);
  const name = identityOf(student.name);
  const byNumber = absent.find((each) => numberOf(each) === number);
  const other = byNumber ?? absent.find((each) => identityOf(each.name) === name);
  if (!other) return undefined;
  const isSure = byNumber
    ? identityOf(other.name) === name || !hasBoth(other) || !hasBoth(student)
    : !hasBoth(other);
  if (isSure) return other;
  throw new UserError(
    `${labelOf(student)} may be ${labelOf(other)}, who is in the class already. If they are one student, use the ID ${other.id}, from which their keys derive. If they are two, give a list that has both.`,
  );
}

export function compareClass(present: Student[], list: Student[]): Comparison {
  const byId = new Map(present.map((student) => [identityOf(student.id), student]));
  const listed = new Set(list.map(({ id }) => identityOf(id)));
  const absent = present.filter(({ id }) => !listed.has(identityOf(id)));
  const comparison: Comparison = { staying: [], added: [], absent, renamed: [] };
  for (const student of list) {
    const before = byId.get(identityOf(student.id)) ?? findAgain(student, comparison.absent);
    if (!before) {
      comparison.added.push(student);
      continue;
    }
    const name = hasBoth(student) ? student.name : before.name;
    comparison.staying.push({ id: before.id, name });
    comparison.absent = comparison.absent.filter((each) => each !== before);
    if (name !== before.name) comparison.renamed.push(`${labelOf(before)} is now ${name}`);
  }
  return comparison;
}

/** Nobody leaves the class unless `removes`. */
export function enrol(
  assignment: Assignment,
  { staying, added, absent }: Comparison,
  removes: boolean,
): Assignment {
  const kept = new Map([...staying, ...(removes ? [] : absent)].map((student) => [student.id, student]));
  if (kept.size === 0)
    throw new UserError(
      'No student of the present class is in that list, so every file would be new. Check that it has the same ID column, or set a new assignment.',
    );
  const students = [...assignment.students.flatMap(({ id }) => kept.get(id) ?? []), ...added];
  if (students.length > MOST_STUDENTS)
    throw new UserError(
      `The class would have more than the limit of ${formatCount(MOST_STUDENTS)} students.`,
    );
  return { ...assignment, students };
}

/** What `enrol` did, with every name. */
export function describeEnrolment(
  { staying, added, absent, renamed }: Comparison,
  removes: boolean,
): string[] {
  const changes = {
    Added: added.map(labelOf),
    Removed: removes ? absent.map(labelOf) : [],
    Renamed: renamed,
  };
  const kept = staying.length + (removes ? 0 : absent.length);
  return [
    ...Object.entries(changes)
      .filter(([, names]) => names.length > 0)
      .map(([what, names]) => `${what} ${formatCount(names.length)}: ${names.join('; ')}.`),
    `The keys and the traces of ${countOf(kept, 'student')} are as before.`,
  ];
}
