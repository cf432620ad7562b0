// What the class is given: a zip with a folder for each student, and in it a trace file for each task.
import { toHex } from '../../../common/hex.ts';
import { experimentOn } from '../../catalogue.ts';
import { describeExperiment } from '../description.ts';
import { tracesAsBlob } from '../../traces/export/blob.ts';
import { writeZip } from '../../traces/formats/zip.ts';
import { openDeviceTarget } from '../../victim/device-target.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { type Assignment, folderOf, keyOf, markOf, seedOf, ticketOf } from './assignment.ts';
import { labelOf, type Student } from './class-list.ts';
import { type AssignedTask, findTask } from './exercises.ts';
import { type Sheet, SHEET_VERSION } from './hand-in.ts';

export function sheetOf(assignment: Assignment, student: Student): Sheet {
  const { title, tasks } = assignment;
  return {
    version: SHEET_VERSION,
    assignment: markOf(assignment),
    title,
    tasks,
    student,
    ticket: ticketOf(assignment, student),
  };
}

/** Roughly, for so many students. */
export function describeSize(tasks: string[], studentCount: number): string {
  const kilobytes = studentCount * tasks.reduce((sum, name) => sum + findTask(name).kilobytes, 0);
  return kilobytes < 1e6 ? `${Math.ceil(kilobytes / 1e3)} MB` : `${(kilobytes / 1e6).toFixed(1)} GB`;
}

function instructionsFor({ title, tasks }: Assignment, student: Student): string {
  return [
    `${title}\nFor ${labelOf(student)}. These traces are yours alone, and so are their keys.`,
    ...tasks.map(findTask).map(({ name, question }) => `${name}.npz\n  ${question}`),
    'To attack a file, open LeakLab, choose "Your files", and drop the file there. NumPy opens it too.',
    'To hand in, open LeakLab with #/hand-in at the end of its address, and drop any of these .npz files there.\nGive your answers and your reasons, save the hand-in, and send that one file to your lecturer.\nEach right byte or digit counts, so give what you have.\n',
  ].join('\n\n');
}

function traceFileOf(job: Job, assignment: Assignment, student: Student, task: AssignedTask): Promise<Blob> {
  const key = toHex(keyOf(assignment, student, task));
  const seed = seedOf(assignment, student, task);
  const experiment = experimentOn({ ...task.settings, key, seed });
  return inSubjob(job, async (subjob) => {
    const target = await openDeviceTarget(subjob, experiment);
    const meta = {
      ...describeExperiment(experiment, target.scale, false),
      sheet: sheetOf(assignment, student),
    };
    return (await tracesAsBlob(target, meta, 'npz', () => undefined)).blob;
  });
}

async function* contentsOf(make: () => Promise<Blob>): AsyncGenerator<Uint8Array> {
  yield new Uint8Array(await (await make()).arrayBuffer());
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
      const folder = folderOf(student);
      const text = new Blob([instructionsFor(assignment, student)]);
      yield [`${folder}/README.txt`, contentsOf(() => Promise.resolve(text))];
      for (const task of assignment.tasks.map(findTask))
        yield [`${folder}/${task.name}.npz`, contentsOf(() => traceFileOf(job, assignment, student, task))];
      report(index + 1);
    }
  }
  return writeZip(output, members());
}
