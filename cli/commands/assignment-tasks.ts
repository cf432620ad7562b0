// The commands that make a task of the lecturer's own, and the one that judges a defence before it is handed in.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { countOf, formatCount } from '../../common/format.ts';
import { type Level, LEVELS } from '../../compiler/levels.ts';
import { type Cpu, CPUS } from '../../emulator/machine.ts';
import { lastOf } from '../../lab/core/pace.ts';
import { makeDefenceTask } from '../../lab/running/assignments/defence-task.ts';
import { judgementOf, judgeSource } from '../../lab/running/assignments/defences.ts';
import { readDocument, writeDocument } from '../../lab/running/assignments/documents.ts';
import { makeFirmwareTask, USUAL_TRACES } from '../../lab/running/assignments/firmware-task.ts';
import { answerTo, isEdited, openWork } from '../../lab/running/assignments/hand-in.ts';
import { describeSize } from '../../lab/running/assignments/handout.ts';
import { OFFERED_CHECKS, USUAL_GOAL } from '../../lab/running/assignments/offered-checks.ts';
import {
  type Defence,
  type OwnTask,
  TASK_FILE,
  taskFileNameOf,
  wordingOf,
} from '../../lab/running/assignments/own-tasks.ts';
import { FULL_POINTS, pointsFor } from '../../lab/running/assignments/scoring.ts';
import { isDefence, tasksOf } from '../../lab/running/assignments/task-list.ts';
import type { Trial } from '../../lab/running/workshop/types.ts';
import { withJob } from '../../lab/workers/pool.ts';
import {
  addSubcommand,
  checkEnding,
  type Options,
  readC,
  saveText,
  splitAnswer,
} from '../support/assignment-files.ts';
import { openSource } from '../support/disk.ts';
import {
  addBoardOptions,
  addProbeOptions,
  addTracesOption,
  addWorkersOption,
  LEAK_FOUND,
  repeated,
  type SharedOptions,
  wholeNumberIn,
} from '../support/options.ts';
import { oneLine, progressInPercent, report, table } from '../support/report.ts';
import { findExperiment } from '../support/subject.ts';

interface TaskOptions extends Options {
  title: string;
  question?: string;
}

/** A task's file is made again until it is right, so an earlier one is replaced. Nothing else is. */
async function pathForTask(options: TaskOptions): Promise<string> {
  const { out = taskFileNameOf(wordingOf(options, '')) } = options;
  checkEnding(out, '.json');
  if (existsSync(out))
    await readDocument(TASK_FILE, openSource(out)).catch(() => {
      throw new UserError(`${out} exists, and is not a task file. Give the new one another name.`);
    });
  return out;
}

async function saveTask(out: string, task: OwnTask, notes: string[], { json }: Options): Promise<void> {
  await saveText(out, writeDocument(TASK_FILE, task));
  const figures = isDefence(task)
    ? { budget: task.mostCycles, par: task.par }
    : { size: task.size, hasOutputs: task.hasOutputs };
  report(
    json,
    { out, name: task.name, ...figures, notes },
    notes.join('\n'),
    `Wrote ${out}. To set it, give that file to \`leaklab assignment new\` with --task.`,
  );
}

async function firmwareTask(
  path: string,
  options: TaskOptions & SharedOptions & { digits?: boolean; outputs: boolean },
): Promise<void> {
  const { title, question, digits, outputs } = options;
  const out = await pathForTask(options);
  const experiment = await findExperiment(path, options, { traces: USUAL_TRACES });
  const request = {
    title,
    question,
    experiment,
    secret: digits ? 'PIN' : 'key',
    wantsOutputs: outputs,
  } as const;
  const progress = progressInPercent();
  const task = await withJob(options.workers, (job) =>
    makeFirmwareTask(job, request, progress.update),
  ).finally(progress.clear);
  const size = `Each student gets ${countOf(task.probe.traces, 'trace')}, in about ${describeSize([task], 1)}.`;
  await saveTask(out, task, [task.teaches, size], options);
}

interface DefenceOptions extends TaskOptions {
  call: string[];
  check: string[];
  cpu: Cpu;
  O: Level;
  window?: string;
  goal?: string;
  budget?: number;
  par?: number;
  solution?: string;
}

async function defenceTask(paths: string[], options: DefenceOptions): Promise<void> {
  const out = await pathForTask(options);
  const request = {
    ...options,
    files: await Promise.all(paths.map(async (path) => ({ name: basename(path), text: await readC(path) }))),
    calls: options.call,
    checks: options.check,
    level: options.O,
    solution: options.solution === undefined ? undefined : await readC(options.solution),
  };
  const progress = progressInPercent();
  const { defence, notes } = await withJob(options.workers, (job) =>
    makeDefenceTask(job, request, progress.update),
  ).finally(progress.clear);
  await saveTask(out, defence, notes, options);
}

function describeTrial(defence: Defence, trial: Trial): string {
  const { diagnostics, results, checks, findings } = trial;
  const judgement = judgementOf(trial);
  const { key, input, expected, got } = results?.failure ?? {};
  const call = Object.entries({ key, input, expected, got }).flatMap(([what, value]) =>
    value ? [[what, value]] : [],
  );
  return [
    oneLine(`${defence.name}: ${pointsFor(defence, judgement)} of ${FULL_POINTS} points`),
    judgement.message,
    table(call, '  '),
    table(
      checks.map(({ title, edited }) => [title, edited?.status ?? '']),
      '  ',
    ),
    ...diagnostics.map(({ file, line, column, severity, message }) =>
      [[file, line, column].filter(Boolean).join(':'), severity, message].filter(Boolean).join(': '),
    ),
    ...findings.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** Each defence with the code to judge: from the files that are named, or else from the hand-in. */
async function codeToJudge(path: string, named: string[]): Promise<[Defence, string][]> {
  const { sheet, answers } = await openWork(openSource(path));
  const tasks = tasksOf(sheet);
  const defences = tasks.filter(isDefence);
  if (defences.length === 0)
    throw new UserError('This assignment asks for no defence, so there is no code to judge.');
  const given = named.map((each) => splitAnswer(tasks, 'code', each));
  if (given.length > 0)
    return Promise.all(given.map(async ({ task, text }) => [task as Defence, await readC(text)]));
  const answered = defences
    .map((defence): [Defence, string] => [defence, answerTo(defence, answers).answer])
    .filter(([defence, source]) => isEdited(defence, source));
  if (answered.length > 0) return answered;
  throw new UserError(`Give your C, such as --code ${defences[0]?.name}=${defences[0]?.file}.`);
}

async function judge(path: string, options: Options & { code?: string[] }): Promise<void> {
  const wanted = await codeToJudge(path, options.code ?? []);
  const judged: { defence: Defence; trial: Trial }[] = [];
  await withJob(options.workers, async (job) => {
    for (const [defence, source] of wanted)
      judged.push({ defence, trial: await lastOf(judgeSource(job, defence, source)) });
  });
  const tasks = judged.map(({ defence, trial }) => {
    const judgement = judgementOf(trial);
    const { diagnostics, findings } = trial;
    return { name: defence.name, ...judgement, points: pointsFor(defence, judgement), diagnostics, findings };
  });
  report(options.json, { tasks }, ...judged.map(({ defence, trial }) => describeTrial(defence, trial)));
  if (tasks.some(({ outcome }) => outcome !== 'passes')) process.exitCode = LEAK_FOUND;
}

export function addTaskCommands(group: Command): void {
  const taskCommand = (usage: string, description: string): Command =>
    addWorkersOption(addSubcommand(group, usage, description))
      .requiredOption('--title <text>', 'what the students see')
      .option('--question <text>', 'what they are asked')
      .option('--out <file>', 'the task file (default: TITLE.task.json)');
  const core = (help: string): Option => new Option('--cpu <core>', help).choices(CPUS);
  const cycles = wholeNumberIn(1, Number.MAX_SAFE_INTEGER);

  const firmware = taskCommand(
    'firmware-task <firmware>',
    'make a task of your firmware: find its key from traces',
  );
  addBoardOptions(firmware).addOption(core('the core, if not what the ELF file was built for'));
  addTracesOption(addProbeOptions(firmware), `for each student (default: ${formatCount(USUAL_TRACES)})`)
    .option('--digits', 'the key:N argument is a PIN, of N decimal digits in ASCII')
    .option('--no-outputs', 'leave the outputs out of the students’ files')
    .action(firmwareTask);

  taskCommand('defence-task <files...>', 'make a task of your C: students mend the first file')
    .requiredOption('--call <call>', "a call into the C, like 'check(key:8, input:8, out:1)'", repeated)
    .requiredOption('--check <name>', 'an attack or a test that must fail, from the list below', repeated)
    .addOption(core('the core').default('m4'))
    .addOption(new Option('-O <level>', 'how to optimise').choices(LEVELS).default('2'))
    .option('--window <function>', 'what the power tests look at (default: the whole call)')
    .option('--goal <goal>', `what no skip may bring about, like output=01 (default: ${USUAL_GOAL})`)
    .option('--solution <file>', 'your own answer, which is judged, sets par, and is given to nobody')
    .option(
      '--budget <cycles>',
      'the most modelled cycles of a call (default: twice par, or ten times your C’s)',
      cycles,
    )
    .option(
      '--par <cycles>',
      'the cycles that earn full marks (default: your solution’s and a tenth)',
      cycles,
    )
    .addHelpText(
      'after',
      `\nChecks:\n${table(
        OFFERED_CHECKS.map(({ name, title, summary }) => [name, `${title}. ${summary}`]),
        '  ',
      )}`,
    )
    .action(defenceTask);

  addWorkersOption(
    addSubcommand(
      group,
      'judge <file>',
      'judge your defence as the marking will, given your sheet or hand-in',
    ),
  )
    .option('--code <task=file>', 'your C for a task (default: what the hand-in has)', repeated)
    .action(judge);
}
