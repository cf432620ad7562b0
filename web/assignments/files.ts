import { UserError } from '../../common/errors.ts';
import { ASSIGNMENT, type Assignment, fileNameOf } from '../../lab/running/assignments/assignment.ts';
import { writeDocument } from '../../lab/running/assignments/documents.ts';
import { type OwnTask, TASK_FILE, taskFileNameOf } from '../../lab/running/assignments/own-tasks.ts';
import { type Source, sourceOfBlob } from '../../lab/traces/tables/source.ts';
import { download } from '../ui/download.ts';
import type { Dropped } from '../ui/Drop.tsx';

export function onlySourceOf([first, ...others]: Dropped): Source {
  if (!first || others.length > 0) throw new UserError('Give just one file here.');
  return sourceOfBlob(...first);
}

export function saveTask(task: OwnTask): void {
  download(taskFileNameOf(task), writeDocument(TASK_FILE, task), 'application/json');
}

export function saveAssignment(assignment: Assignment): void {
  download(fileNameOf(assignment, 'secret.json'), writeDocument(ASSIGNMENT, assignment), 'application/json');
}
