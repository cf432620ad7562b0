// The tasks of the lecturer's own that the next assignment will have.
import * as z from 'zod/mini';
import { type OwnTask, ownTaskSchema } from '../../lab/running/assignments/own-tasks.ts';
import { type State, useTyped } from '../ui/kept.ts';

export const useOwnTasks = (): State<OwnTask[]> =>
  useTyped('assignment-own-tasks', z.array(ownTaskSchema), []);

/** It takes the place of one with its name, which it is a correction of. */
export function withTask(tasks: OwnTask[], task: OwnTask): OwnTask[] {
  const index = tasks.findIndex(({ name }) => name === task.name);
  return index < 0 ? [...tasks, task] : tasks.with(index, task);
}
