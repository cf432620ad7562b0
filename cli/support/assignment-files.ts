// What the commands of an assignment share: their small files, and the arguments that name a task.
import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { findQuestion } from '../../lab/running/assignments/hand-in.ts';
import { readSource } from '../../lab/running/assignments/own-tasks.ts';
import { isDefence, type Question } from '../../lab/running/assignments/task-list.ts';
import { openSource, saveFile } from './disk.ts';

export interface Options {
  out?: string;
  json?: boolean;
  workers?: number;
}

export function addSubcommand(group: Command, usage: string, description: string): Command {
  return group.command(usage).description(description).option('--json', 'print the result as JSON');
}

/** Each caller has made sure that any file at `path` is an earlier state of this one. `mode` is for a new file. */
export const saveText = (path: string, text: string, mode?: number): Promise<void> =>
  saveFile(path, (draft) => writeFile(draft.path, text, { mode }), { mayHaveBeenRead: true });

/** So that a slip cannot overwrite the secret, a trace file or a hand-in. */
export function checkEnding(out: string, ending: string): void {
  if (!out.toLowerCase().endsWith(ending))
    throw new UserError(`The file to write must end in ${ending}, and ${out} does not.`);
}

export const readC = (path: string): Promise<string> => readSource(openSource(path));

/** Splits the value of `--answer`, `--reason` or `--code`, and makes sure that the task takes that. */
export function splitAnswer(
  tasks: Question[],
  flag: 'answer' | 'reason' | 'code',
  given: string,
): { task: Question; text: string } {
  const [, name, text = ''] = /^([^=\s]+)=(.*)$/s.exec(given) ?? [];
  if (name === undefined) {
    const names = tasks.map((task) => task.name).join(', ');
    const value = flag === 'code' ? 'FILE.c' : 'TEXT';
    throw new UserError(`Write --${flag} TASK=${value}, where the task is one of ${names}.`);
  }
  const task = findQuestion(tasks, name);
  if (flag === 'answer' && isDefence(task))
    throw new UserError(`${name} asks for C. Give it with --code ${name}=FILE.c.`);
  if (flag === 'code' && !isDefence(task))
    throw new UserError(`${name} asks for a ${task.secret}. Give it with --answer.`);
  return { task, text };
}
