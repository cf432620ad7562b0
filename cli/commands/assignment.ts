import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { findNamed } from '../../common/named.ts';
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
import { judgeOn } from '../../lab/running/assignments/defences.ts';
import { readDocument, writeDocument } from '../../lab/running/assignments/documents.ts';
import { compareClass, describeEnrolment, enrol } from '../../lab/running/assignments/enrolment.ts';
import { TASKS } from '../../lab/running/assignments/exercises.ts';
import {
  answerTo,
  gapsIn,
  handInNameOf,
  openWork,
  writeHandIn,
} from '../../lab/running/assignments/hand-in.ts';
import { writeHandout } from '../../lab/running/assignments/handout.ts';
import {
  describeFlags,
  isMarkSheet,
  marksAsCsv,
  summarise,
} from '../../lab/running/assignments/mark-sheet.ts';
import { mark } from '../../lab/running/assignments/marking.ts';
import type { TaskMark } from '../../lab/running/assignments/marks.ts';
import { type OwnTask, TASK_FILE } from '../../lab/running/assignments/own-tasks.ts';
import { isDefence, tasksOf } from '../../lab/running/assignments/task-list.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { DEFENCES, describeForLecturer } from '../../lessons/challenges/defences.ts';
import {
  addSubcommand,
  checkEnding,
  type Options,
  readC,
  saveText,
  splitAnswer,
} from '../support/assignment-files.ts';
import { openSource, saveFile } from '../support/disk.ts';
import { gatherFrom } from '../support/hand-ins.ts';
import { addWorkersOption, repeated } from '../support/options.ts';
import { oneLine, progressInPercent, progressOf, report, table } from '../support/report.ts';
import { addTaskCommands } from './assignment-tasks.ts';

const ONLY_ITS_OWNER = 0o600;

const openAssignment = (path: string): Promise<Assignment> => readDocument(ASSIGNMENT, openSource(path));

/** One of ours by its name, or a task file. */
async function taskGivenAs(given: string): Promise<string | OwnTask> {
  if (/\.json$/i.test(given)) return readDocument(TASK_FILE, openSource(given));
  const task = findNamed([...TASKS, ...DEFENCES.map(({ defence }) => defence)], given, 'task');
  return isDefence(task) ? task : task.name;
}

function describeList({ students, understood, leftOut }: ClassList): string {
  const rows = students.map(({ id, name }) => [name, id === name ? '' : id]);
  return [table([['Name', 'ID'], ...rows], '  '), '', understood, ...leftOut].join('\n');
}

async function create(list: string, options: Options & { title: string; task?: string[] }): Promise<void> {
  const read = await readClassList(openSource(list));
  const { students, leftOut } = read;
  const tasks = await Promise.all((options.task ?? ['first-round']).map(taskGivenAs));
  const assignment = newAssignment(options.title, tasks, students);
  const { out = fileNameOf(assignment, 'secret.json') } = options;
  if (existsSync(out))
    throw new UserError(
      `${out} exists, and may hold another assignment’s secret. Give the new one another name.`,
    );
  await saveText(out, writeDocument(ASSIGNMENT, assignment), ONLY_ITS_OWNER);
  report(
    options.json,
    { out, tasks: tasksOf(assignment).map(({ name }) => name), students, leftOut },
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

async function makeFiles(path: string, options: Options): Promise<void> {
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
  options: Options & { answer?: string[]; reason?: string[]; code?: string[] },
): Promise<void> {
  const { sheet, answers } = await openWork(openSource(path));
  for (const flag of ['answer', 'code', 'reason'] as const)
    for (const given of options[flag] ?? []) {
      const { task, text } = splitAnswer(tasksOf(sheet), flag, given);
      const change = flag === 'code' ? { answer: await readC(text) } : { [flag]: text };
      answers[task.name] = { ...answerTo(task, answers), ...change };
    }
  const { out = handInNameOf(sheet) } = options;
  checkEnding(out, '.json');
  if (existsSync(out) && resolve(out) !== resolve(path))
    throw new UserError(`${out} exists. To add to a hand-in, give that in place of ${path}.`);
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

function describeMark({ right, of, judgement }: TaskMark): string {
  const cycles = judgement?.outcome === 'passes' ? ` (${formatCount(judgement.cycles ?? 0)} cycles)` : '';
  return `${right}/${of}${cycles}`;
}

async function markAll(path: string, paths: string[], { out, json, workers }: Options): Promise<void> {
  if (out !== undefined) await checkMarkSheet(out);
  const assignment = await openAssignment(path);
  const tasks = tasksOf(assignment);
  const gathered = await gatherFrom(paths);
  const progress = progressInPercent();
  const marks = await withJob(workers, (job) =>
    mark(assignment, gathered, { judge: judgeOn(job), report: progress.update }),
  ).finally(progress.clear);
  const details = tasks.some(isDefence)
    ? 'the written reasons, the code and its verdicts'
    : 'the written reasons';
  if (out !== undefined) await saveText(out, marksAsCsv(assignment, marks));
  const rows = marks.rows.map((row) => [
    labelOf(row.student),
    row.counted ? `${row.counted.percent}%` : 'missing',
    ...(row.counted?.marks.map(describeMark) ?? tasks.map(() => '')),
    describeFlags(row),
  ]);
  report(
    json,
    marks,
    table([['Student', 'Mark', ...tasks.map(({ name }) => name), 'Flags'], ...rows]),
    marks.refused.map(({ file, problem }) => oneLine(`${file}: ${problem}`)).join('\n'),
    summarise(marks),
    out === undefined ? `For ${details}, add --out marks.csv.` : `Wrote ${out}, with ${details}.`,
  );
}

export function addAssignment(program: Command): void {
  const group = program
    .command('assignment')
    .description('set homework that asks for a key or a defence, hand it in, and mark it')
    .addHelpText(
      'after',
      `\nTasks:\n${table(
        [
          ...TASKS.map(({ name, title, teaches }) => [name, title, teaches]),
          ...DEFENCES.map((challenge) => [
            challenge.defence.name,
            challenge.defence.title,
            describeForLecturer(challenge),
          ]),
        ],
        '  ',
      )}`,
    );
  const command = (usage: string, description: string): Command => addSubcommand(group, usage, description);

  command('new <class-list>', 'draw a secret, and save it with the tasks and the class')
    .requiredOption('--title <text>', 'what the students see')
    .option(
      '--task <name>',
      'a task that `leaklab assignment --help` lists, or a task file of yours; repeat it for more (default: first-round)',
      repeated,
    )
    .option('--out <file>', 'the assignment file (default: TITLE-secret.json)')
    .action(create);
  command('enrol <assignment> [class-list]', 'add students, from a list or by name; the rest keep their keys')
    .option('--name <name>', 'the name of one student to add')
    .option('--id <id>', 'the ID of that student')
    .option('--remove', 'also remove those who are not in the list')
    .action(changeClass);
  addWorkersOption(command('files <assignment>', 'make the zip of the students’ files'))
    .option('--out <file>', 'the zip (default: TITLE-students.zip)')
    .action(makeFiles);
  command('hand-in <file>', 'make a hand-in from your sheet or one of your trace files, or add to a hand-in')
    .option('--answer <task=key>', 'a key or a PIN', repeated)
    .option('--code <task=file>', 'the C of a defence', repeated)
    .option('--reason <task=text>', 'what you did, and why that works', repeated)
    .option('--out <file>', 'the hand-in (default: named after you)')
    .action(handIn);
  addWorkersOption(command('mark <assignment> <hand-ins...>', 'mark files, folders or zips of hand-ins'))
    .option('--out <file>', 'also write a CSV, with the written reasons')
    .action(markAll);
  addTaskCommands(group);
}
