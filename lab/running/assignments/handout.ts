// What the class is given: a zip with a folder for each student, which has a trace file or some C for each task.
import { writeZip } from '../../traces/formats/zip.ts';
import type { Job } from '../../workers/job.ts';
import { type Assignment, folderOf, keyOf, markOf, seedOf, ticketOf } from './assignment.ts';
import { labelOf, type Student } from './class-list.ts';
import { writeDocument } from './documents.ts';
import { SHEET, type Sheet, SHEET_NAME, SHEET_VERSION } from './hand-in.ts';
import { describeScoring } from './scoring.ts';
import { isDefence, questionsFor, type Task, tasksOf } from './task-list.ts';
import { traceFileOf } from './trace-files.ts';

export function sheetOf(assignment: Assignment, student: Student): Sheet {
  return {
    // Where version 1 can say it all, a student's files stay the same from one release to the next.
    version: assignment.tasks.every((task) => typeof task === 'string') ? 1 : SHEET_VERSION,
    assignment: markOf(assignment),
    title: assignment.title,
    tasks: questionsFor(assignment.tasks),
    student,
    ticket: ticketOf(assignment, student),
  };
}

const DEFENCE_KILOBYTES = 10;

/** Roughly, for so many students. */
export function describeSize(tasks: Task[], studentCount: number): string {
  const each = tasks.reduce((sum, task) => sum + (isDefence(task) ? DEFENCE_KILOBYTES : task.kilobytes), 0);
  const kilobytes = studentCount * each;
  return kilobytes < 1e6 ? `${Math.ceil(kilobytes / 1e3)} MB` : `${(kilobytes / 1e6).toFixed(1)} GB`;
}

function instructionsFor(assignment: Assignment, student: Student): string {
  const tasks = tasksOf(assignment);
  const hasTraces = !tasks.every(isDefence);
  const hasCode = tasks.some(isDefence);
  const dropped = hasCode ? SHEET_NAME : 'any of these .npz files';
  const paragraphs = [
    `${assignment.title}\nFor ${labelOf(student)}. ${hasTraces ? 'These traces are yours alone, and so are their keys.' : 'These files are yours alone.'}`,
    ...tasks.map((task) =>
      isDefence(task)
        ? `${task.name}/${task.file}\n  ${task.question}\n  ${describeScoring(task)}`
        : `${task.name}.npz\n  ${task.question}`,
    ),
    hasTraces &&
      'To attack a file, open LeakLab, choose "Your code", then "Your traces", and drop the file there. NumPy opens it too.\nEach right byte or digit counts, so give what you have.',
    hasCode &&
      `Write your C on the hand-in page, which also judges it. Or use your own editor, and\n  leaklab assignment judge ${SHEET_NAME} --code TASK=FILE.c`,
    `To hand in, open LeakLab with #/hand-in at the end of its address, and drop ${dropped} there.\nGive your answers and your reasons, save the hand-in, and send that one file to your lecturer.\n`,
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

type Member = [path: string, make: () => string | Promise<Blob>];

function* filesFor(job: Job, assignment: Assignment, student: Student): Generator<Member> {
  const tasks = tasksOf(assignment);
  const sheet = sheetOf(assignment, student);
  // Writing it also shows that the sheet is small enough to be read back from a trace file.
  const sheetText = writeDocument(SHEET, sheet);
  yield ['README.txt', () => instructionsFor(assignment, student)];
  if (tasks.some(isDefence)) yield [SHEET_NAME, () => sheetText];
  for (const task of tasks) {
    if (isDefence(task)) {
      for (const [name, text] of Object.entries({ [task.file]: task.starter, ...task.fixed }))
        yield [`${task.name}/${name}`, () => text];
    } else {
      const secrets = { key: keyOf(assignment, student, task), seed: seedOf(assignment, student, task) };
      yield [`${task.name}.npz`, () => traceFileOf(job, task, { ...secrets, sheet })];
    }
  }
}

async function* contentsOf(make: Member[1]): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await new Blob([await make()]).arrayBuffer());
}

/** One file is in memory at a time. `report` hears how many students are done. */
export function writeHandout(
  job: Job,
  assignment: Assignment,
  output: WritableStream<Uint8Array>,
  report: (students: number) => void,
): Promise<void> {
  function* members(): Generator<[string, AsyncIterable<Uint8Array>]> {
    for (const [index, student] of assignment.students.entries()) {
      for (const [path, make] of filesFor(job, assignment, student))
        yield [`${folderOf(student)}/${path}`, contentsOf(make)];
      report(index + 1);
    }
  }
  return writeZip(output, members());
}
