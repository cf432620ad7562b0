// Marks hand-ins against the keys that derive from the lecturer's secret, and judges their code again. Of a hand-in
// it believes only the answers: what was asked comes from the lecturer's own file.
import { formatCount } from '../../../common/format.ts';
import { type Assignment, keyOf, markOf, seedOf, ticketOf } from './assignment.ts';
import { identityOf, labelOf } from './class-list.ts';
import { flagCopying } from './copying.ts';
import type { Gathered, Received } from './gathering.ts';
import { type Answer, answerTo, isEdited, partsOf } from './hand-in.ts';
import { type Entry, type Marks, rightIn, type TaskMark } from './marks.ts';
import { type Defence, type KeyQuestion, MOST_SOURCE_LENGTH } from './own-tasks.ts';
import { FULL_POINTS, type Judgement, pointsFor } from './scoring.ts';
import { isDefence, tasksOf } from './task-list.ts';
import { openKeySchedule } from './trace-files.ts';

export interface Marker {
  /** Compiles and attacks one student's code, on keys that derive from the seed. */
  judge: (defence: Defence, source: string, seed: number) => Promise<Judgement>;
  /** Hears the share of the hand-ins that have been marked. */
  report?: (fraction: number) => void;
}

type Score = Omit<TaskMark, 'task'>;

/** Gives the file to its student, or says why it is nobody's. */
function deliver(assignment: Assignment, entries: Entry[], received: Received): string | undefined {
  const { sheet } = received.handIn;
  if (sheet.assignment !== markOf(assignment))
    return `It is for another assignment, "${sheet.title}"${sheet.title === assignment.title ? ', which has this title but another secret' : ''}.`;
  const named = entries.find(({ student }) => identityOf(student.id) === identityOf(sheet.student.id));
  const holder = entries.find(({ ticket }) => ticket === sheet.ticket);
  if (!named) return `It is from ${labelOf(sheet.student)}, who is not in the class list.`;
  if (named === holder) return void named.received.push(received);
  const origin = holder ? `the trace file of ${labelOf(holder.student)}` : 'no trace file of this class';
  named.flags.push({
    kind: 'another student’s',
    detail: `${received.file} has this name, but was made from ${origin}. It does not count.`,
  });
  return `It has the name of ${labelOf(named.student)}, but was made from ${origin}.`;
}

function scoreKey(task: KeyQuestion, given: Answer, secrets?: Uint8Array[]): Score {
  return { ...given, right: rightIn(partsOf(task, given.answer) ?? [], secrets), of: task.size };
}

async function scoreCode(defence: Defence, given: Answer, seed: number, { judge }: Marker): Promise<Score> {
  const { answer, reason } = given;
  const refusal = (message: string): Judgement => ({ outcome: 'refused', message });
  const lengths = `${formatCount(answer.length)} characters, and may have ${formatCount(MOST_SOURCE_LENGTH)}`;
  let judgement: Judgement;
  if (answer.length > MOST_SOURCE_LENGTH) judgement = refusal(`The code has ${lengths}.`);
  else if (!isEdited(defence, answer)) judgement = refusal('There is no code but the starter.');
  else judgement = await judge(defence, answer, seed);
  const right = pointsFor(defence, judgement);
  return { answer: answer.slice(0, MOST_SOURCE_LENGTH), reason, right, of: FULL_POINTS, judgement };
}

async function marked(
  assignment: Assignment,
  { student, secrets }: Entry,
  { file, handIn }: Received,
  marker: Marker,
): Promise<NonNullable<Entry['counted']>> {
  const marks: TaskMark[] = [];
  for (const [index, task] of tasksOf(assignment).entries()) {
    const { kind, name, title } = task;
    const given = answerTo(task, handIn.answers);
    const score = isDefence(task)
      ? await scoreCode(task, given, seedOf(assignment, student, task), marker)
      : scoreKey(task, given, secrets[index]);
    marks.push({ task: { kind, name, title }, ...score });
  }
  const share = marks.reduce((sum, { right, of }) => sum + right / of, 0) / marks.length;
  return { file, savedAt: handIn.savedAt, marks, percent: Math.round(1000 * share) / 10 };
}

function distinct<Item>(items: Item[], contentsOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const contents = JSON.stringify(contentsOf(item));
    return !seen.has(contents) && seen.add(contents);
  });
}

/** The one that was saved last counts, in whatever order they came. A copy of a hand-in is no second one. */
async function choose(assignment: Assignment, entry: Entry, marker: Marker): Promise<void> {
  const sorted = entry.received.toSorted(
    (a, b) => Date.parse(b.handIn.savedAt) - Date.parse(a.handIn.savedAt) || a.file.localeCompare(b.file),
  );
  const [latest, ...others] = distinct(sorted, ({ handIn }) => handIn);
  if (!latest) return;
  entry.counted = await marked(assignment, entry, latest, marker);
  for (const { task, judgement } of entry.counted.marks)
    if (judgement?.outcome === 'failed')
      entry.flags.push({
        kind: 'not judged',
        detail: `${task.name} has no points yet. ${judgement.message}`,
      });

  // Code that does not count is not judged, or one student could take any amount of time.
  const hasCode = tasksOf(assignment).some(isDefence);
  for (const other of others) {
    const isCopy = JSON.stringify(other.handIn.answers) === JSON.stringify(latest.handIn.answers);
    const worth = hasCode
      ? ''
      : ` It would get ${(await marked(assignment, entry, other, marker)).percent}%.`;
    const detail = isCopy
      ? `${other.file} has the same answers.`
      : `${other.file} is no later, and does not count.${worth}`;
    entry.flags.push({ kind: 'duplicate', detail });
  }
}

export async function mark(assignment: Assignment, gathered: Gathered[], marker: Marker): Promise<Marks> {
  const lastRoundKeyOf = await openKeySchedule();
  const tasks = tasksOf(assignment);
  const entries = assignment.students.map((student): Entry => {
    const secrets = tasks.map((task) => {
      if (isDefence(task)) return [];
      const key = keyOf(assignment, student, task);
      return task.takesRoundKey ? [key, lastRoundKeyOf(key)] : [key];
    });
    return { student, secrets, ticket: ticketOf(assignment, student), received: [], flags: [] };
  });
  const refused = distinct(gathered, (each) => each).flatMap((each) => {
    const problem = 'problem' in each ? each.problem : deliver(assignment, entries, each);
    return problem === undefined ? [] : { file: each.file, problem };
  });
  const senders = entries.filter(({ received }) => received.length > 0);
  for (const [index, entry] of senders.entries()) {
    await choose(assignment, entry, marker);
    marker.report?.((index + 1) / senders.length);
  }
  flagCopying(tasks, assignment.title, entries);
  return { rows: entries.map(({ student, counted, flags }) => ({ student, counted, flags })), refused };
}
