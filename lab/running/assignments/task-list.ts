// The tasks of an assignment, as the lecturer has them and as a student does. One of ours goes by its name.
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { type Exercise, findTask, TASK_NAMES } from './exercises.ts';
import {
  type Defence,
  defenceSchema,
  type FirmwareTask,
  type KeyQuestion,
  keyQuestionSchema,
  type OwnTask,
  ownTaskSchema,
} from './own-tasks.ts';

const MOST_TASKS = 16;

/** A task whose answer is the key of some traces. */
export type KeyTask = Exercise | FirmwareTask;
export type Task = KeyTask | Defence;
export type Question = KeyQuestion | Defence;

const ours = z.enum(TASK_NAMES);
const bounds = [z.minLength(1), z.maxLength(MOST_TASKS)];

export const tasksSchema = z.array(z.union([ours, ownTaskSchema])).check(...bounds);
export const questionsSchema = z.array(z.union([ours, keyQuestionSchema, defenceSchema])).check(...bounds);

export function tasksOf<Own>({ tasks }: { tasks: (string | Own)[] }): (Exercise | Own)[] {
  return tasks.map((task) => (typeof task === 'string' ? findTask(task) : task));
}

export const isDefence = (task: Question): task is Defence => task.kind === 'defence';

/** What a student is told. The schema drops the lecturer's firmware, and how it is attacked. */
export function questionsFor(tasks: (string | OwnTask)[]): z.output<typeof questionsSchema> {
  return questionsSchema.parse(tasks);
}

/** Ours come first, in their usual order. */
export function listTasks(given: (string | OwnTask)[]): (string | OwnTask)[] {
  const named = given.filter((task) => typeof task === 'string').map(findTask);
  const tasks = [
    ...TASK_NAMES.filter((name) => named.includes(findTask(name))),
    ...new Set(given.filter((task) => typeof task !== 'string')),
  ];
  if (tasks.length === 0) throw new UserError('Choose at least one task.');
  if (tasks.length > MOST_TASKS) throw new UserError(`An assignment may have at most ${MOST_TASKS} tasks.`);
  const names = tasksOf({ tasks }).map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new UserError(`Two tasks would be called ${repeated}. Give one of them another title.`);
  return tasks;
}
