import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import {
  ASSIGNMENT,
  type Assignment,
  fileNameOf,
  newAssignment,
} from '../../lab/running/assignments/assignment.ts';
import {
  type ClassList,
  labelOf,
  readClassList,
  studentOf,
} from '../../lab/running/assignments/class-list.ts';
import { readDocument, writeDocument } from '../../lab/running/assignments/documents.ts';
import { compareClass, describeEnrolment, enrol } from '../../lab/running/assignments/enrolment.ts';
import { TASK_NAMES, TASKS } from '../../lab/running/assignments/exercises.ts';
import { gapsIn, handInNameOf, openWork, writeHandIn } from '../../lab/running/assignments/hand-in.ts';
import { writeHandout } from '../../lab/running/assignments/handout.ts';
import {
  describeFlags,
  isMarkSheet,
  marksAsCsv,
  summarise,
} from '../../lab/running/assignments/mark-sheet.ts';
import { mark } from '../../lab/running/assignments/marking.ts';
import { MOST_WORKERS, withJob } from '../../lab/workers/pool.ts';
import { openSource, saveFile } from '../support/disk.ts';
import { gatherFrom } from '../support/hand-ins.ts';
import { repeated, wholeNumberIn } from '../support/options.ts';
import { oneLine, progressOf, report, table } from '../support/report.ts';

interface Options {
  out?: string;
  json?: boolean;
}

const ONLY_ITS_OWNER = 0o600;

/** Each caller has made sure that any file at `path` is an earlier state of this one. `mode` is for a new file. */
const saveText = (path: string, text: string, mode?: number): Promise<void> =>
  saveFile(path, (draft) => writeFile(draft.path, text, { mode }), { mayHaveBeenRead: true });

const openAssignment = (path: string): Promise<Assignment> => readDocument(ASSIGNMENT, openSource(path));

/** So that a slip cannot overwrite the secret, a trace file or a hand-in. */
function checkEnding(out: string, ending: string): void {
  if (!out.toLowerCase().endsWith(ending))
    throw new UserError(`The file to write must end in ${ending}, and ${out} does not.`);
}

function describeList({ students, understood, leftOut }: ClassList): string {
  const rows = students.map(({ id, name }) => [name, id === name ? '' : id]);
  return [table([['Name', 'ID'], ...rows], '  '), '', understood, ...leftOut].join('\n');
}

async function create(list: string, options: Options & { title: string; task?: string[] }): Promise<void> {
  const read = await readClassList(openSource(list));
  const { students, leftOut } = read;
  const assignment = newAssignment(options.title, options.task ?? ['first-round'], students);
  const { out = fileNameOf(assignment, 'secret.json') } = options;
  if (existsSync(out))
    throw new UserError(
      `${out} exists, and may hold another assignment’s secret. Give the new one another name.`,
    );
  await saveText(out, writeDocument(ASSIGNMENT, assignment), ONLY_ITS_OWNER);
  report(
    options.json,
    { out, tasks: assignment.tasks, students, leftOut },
    describeList(read),
    `Wrote ${out}. It holds the secret: keep it, and give it to no student. \`leaklab assignment files\` makes their files from it.`,
  );
}

async function changeClass(
  path: string,
  list: string | undefined,
  { json, name, id, remove = false }: Options & { name?: string; id?: string; remove?: boolean },
): Promise<void> {
  if ((list === undefined) === ((name ?? id) === undefined))
    throw new UserError('Give either a class list, or one student with --name and --id.');
  if (remove && list === undefined) throw new UserError('--remove needs the list of those who stay.');
  const read = list === undefined ? undefined : await readClassList(openSource(list));
  const before = await openAssignment(path);
  const comparison = compareClass(before.students, read?.students ?? [studentOf(name ?? '', id ?? '')]);
  const assignment = enrol(before, comparison, remove);
  await saveText(path, writeDocument(ASSIGNMENT, assignment));
  const { added, absent } = comparison;
  report(
    json,
    { students: assignment.students, added, removed: remove ? absent : [], leftOut: read?.leftOut ?? [] },
    read ? describeList(read) : null,
    describeEnrolment(comparison, remove).join('\n'),
    read && !remove && absent.length > 0
      ? `Not in the list, and still in the class unless you add --remove: ${absent.map(labelOf).join('; ')}.`
      : null,
  );
}

async function makeFiles(path: string, options: Options & { workers?: number }): Promise<void> {
  const assignment = await openAssignment(path);
  const { out = fileNameOf(assignment, 'students.zip') } = options;
  const { length } = assignment.students;
  checkEnding(out, '.zip');
  const progress = progressOf(length, 'students');
  await saveFile(out, (draft) =>
    withJob(options.workers, async (job) =>
      writeHandout(job, assignment, await draft.open(), progress.update),
    ),
  ).finally(progress.clear);
  report(
    options.json,
    { out, students: length },
    `Wrote ${out}, for a class of ${formatCount(length)}. Give each student only their own folder.`,
  );
}

async function handIn(
  path: string,
  options: Options & { answer?: string[]; reason?: string[] },
): Promise<void> {
  const { sheet, answers } = await openWork(openSource(path));
  for (const field of ['answer', 'reason'] as const)
    for (const given of options[field] ?? []) {
      const [, task, text] = /^([a-z-]+)=(.*)$/s.exec(given) ?? [];
      if (task === undefined)
        throw new UserError(
          `Write --${field} TASK=TEXT, where the task is one of ${sheet.tasks.join(', ')}.`,
        );
      answers[task] = { answer: '', reason: '', ...answers[task], [field]: text };
    }
  const { out = handInNameOf(sheet) } = options;
  checkEnding(out, '.json');
  if (existsSync(out) && resolve(out) !== resolve(path))
    throw new UserError(`${out} exists. To add to a hand-in, give that in place of the trace file.`);
  await saveText(out, writeHandIn(sheet, answers));
  report(
    options.json,
    { out, student: sheet.student },
    oneLine(`Wrote ${out}, the hand-in of ${labelOf(sheet.student)}.`),
    gapsIn(sheet, answers),
  );
}

/** The class list ends in .csv too, and is no input of this command. */
async function checkMarkSheet(out: string): Promise<void> {
  checkEnding(out, '.csv');
  const existing = existsSync(out) ? openSource(out) : undefined;
  if (existing?.size && !(await isMarkSheet(existing)))
    throw new UserError(
      `${out} exists, and is not a mark sheet as LeakLab saved it. Give the new one another name.`,
    );
}

async function markAll(path: string, paths: string[], { out, json }: Options): Promise<void> {
  if (out !== undefined) await checkMarkSheet(out);
  const assignment = await openAssignment(path);
  const marks = await mark(assignment, await gatherFrom(paths));
  if (out !== undefined) await saveText(out, marksAsCsv(assignment, marks));
  const rows = marks.rows.map((row) => [
    labelOf(row.student),
    row.counted ? `${row.counted.percent}%` : 'missing',
    ...assignment.tasks
      .map((_, index) => row.counted?.marks[index])
      .map((each) => (each ? `${each.right}/${each.of}` : '')),
    describeFlags(row),
  ]);
  report(
    json,
    marks,
    table([['Student', 'Mark', ...assignment.tasks, 'Flags'], ...rows]),
    marks.refused.map(({ file, problem }) => oneLine(`${file}: ${problem}`)).join('\n'),
    summarise(marks),
    out === undefined
      ? 'For the written reasons, add --out marks.csv.'
      : `Wrote ${out}, with the written reasons.`,
  );
}

export function addAssignment(program: Command): void {
  const group = program
    .command('assignment')
    .description('set homework with different traces for each student, hand it in, and mark it')
    .addHelpText(
      'after',
      `\nTasks:\n${table(
        TASKS.map(({ name, title, teaches }) => [name, title, teaches]),
        '  ',
      )}`,
    );
  const command = (usage: string, description: string): Command =>
    group.command(usage).description(description).option('--json', 'print the result as JSON');

  command('new <class-list>', 'draw a secret, and save it with the tasks and the class')
    .requiredOption('--title <text>', 'what the students see')
    .option('--task <name>', `one or more of ${TASK_NAMES.join(', ')} (default: first-round)`, repeated)
    .option('--out <file>', 'the assignment file (default: TITLE-secret.json)')
    .action(create);
  command('enrol <assignment> [class-list]', 'add students, from a list or by name; the rest keep their keys')
    .option('--name <name>', 'the name of one student to add')
    .option('--id <id>', 'the ID of that student')
    .option('--remove', 'also remove those who are not in the list')
    .action(changeClass);
  command('files <assignment>', 'make the zip of the students’ trace files')
    .option('--out <file>', 'the zip (default: TITLE-students.zip)')
    .option('--workers <count>', 'threads to use', wholeNumberIn(1, MOST_WORKERS))
    .action(makeFiles);
  command('hand-in <file>', 'make a hand-in from one of your trace files, or add to a hand-in')
    .option('--answer <task=key>', 'a key or a PIN', repeated)
    .option('--reason <task=text>', 'how you found it, and why that works', repeated)
    .option('--out <file>', 'the hand-in (default: named after you)')
    .action(handIn);
  command('mark <assignment> <hand-ins...>', 'mark files, folders or zips of hand-ins')
    .option('--out <file>', 'also write a CSV, with the written reasons')
    .action(markAll);
}
