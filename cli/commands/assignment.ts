import { existsSync, readdirSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { formatCount, UserError } from '../../emulator/errors.ts';
import {
  ASSIGNMENT,
  type Assignment,
  enrol,
  fileNameOf,
  newAssignment,
} from '../../lab/assignments/assignment.ts';
import { labelOf, readClassList } from '../../lab/assignments/class-list.ts';
import { readDocument, writeDocument } from '../../lab/assignments/documents.ts';
import { gather } from '../../lab/assignments/gathering.ts';
import { gapsIn, handInNameOf, openWork, writeHandIn } from '../../lab/assignments/hand-in.ts';
import { writeHandout } from '../../lab/assignments/handout.ts';
import { describeFlags, marksAsCsv, summarise } from '../../lab/assignments/mark-sheet.ts';
import { mark } from '../../lab/assignments/marking.ts';
import { TASK_NAMES, TASKS } from '../../lab/assignments/tasks.ts';
import { MOST_WORKERS, withJob } from '../../lab/worker/pool.ts';
import { openSource, saveFile } from '../disk.ts';
import { repeated, wholeNumberIn } from '../options.ts';
import { progressOf, report, table } from '../report.ts';

interface Options {
  out?: string;
  json?: boolean;
}

const ONLY_ITS_OWNER = 0o600;

const saveText = (path: string, text: string, mode?: number): Promise<void> =>
  saveFile(path, (draft) => writeFile(draft.path, text, { mode }));

const openAssignment = (path: string): Promise<Assignment> => readDocument(ASSIGNMENT, openSource(path));

/** So that a slip cannot overwrite the secret, a trace file or a hand-in. */
function checkEnding(out: string, ending: string): void {
  if (!out.toLowerCase().endsWith(ending))
    throw new UserError(`The file to write must end in ${ending}, and ${out} does not.`);
}

async function create(list: string, options: Options & { title: string; task?: string[] }): Promise<void> {
  const { students, understood } = await readClassList(openSource(list));
  const assignment = newAssignment(options.title, options.task ?? ['first-round'], students);
  const { out = fileNameOf(assignment, 'secret.json') } = options;
  if (existsSync(out))
    throw new UserError(
      `${out} exists, and may hold another assignment’s secret. Give the new one another name.`,
    );
  await saveText(out, writeDocument(ASSIGNMENT, assignment), ONLY_ITS_OWNER);
  report(
    options.json,
    { out, tasks: assignment.tasks, students },
    understood,
    `Wrote ${out}. It holds the secret: keep it, and give it to no student. \`leaklab assignment files\` makes their files from it.`,
  );
}

async function changeClass(path: string, list: string, { json }: Options): Promise<void> {
  const { students, understood } = await readClassList(openSource(list));
  const { assignment, change } = enrol(await openAssignment(path), students);
  await saveText(path, writeDocument(ASSIGNMENT, assignment), ONLY_ITS_OWNER);
  report(json, { students }, understood, change);
}

async function makeFiles(path: string, options: Options & { workers?: number }): Promise<void> {
  const assignment = await openAssignment(path);
  const [{ out = fileNameOf(assignment, 'students.zip') }, { length }] = [options, assignment.students];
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
    `Wrote ${out}, the hand-in of ${labelOf(sheet.student)}.`,
    gapsIn(sheet, answers),
  );
}

function filesIn(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.') && (entry.isFile() || entry.isDirectory()))
    .flatMap(({ name }) => filesIn(join(path, name)));
}

async function markAll(path: string, paths: string[], { out, json }: Options): Promise<void> {
  if (out !== undefined) checkEnding(out, '.csv');
  const assignment = await openAssignment(path);
  const marks = await mark(assignment, await gather(paths.flatMap(filesIn).map(openSource)));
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
    marks.refused.map(({ file, problem }) => `${file}: ${problem}`).join('\n'),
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
  command('enrol <assignment> <class-list>', 'change the class; those who stay keep their keys').action(
    changeClass,
  );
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
