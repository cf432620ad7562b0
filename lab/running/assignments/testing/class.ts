// A class, and what its students send back.
import { toHex } from '../../../../common/hex.ts';
import { lastStep } from '../../../testing/scenarios.ts';
import { openContents } from '../../../traces/contents.ts';
import { BlobDestination } from '../../../traces/export/blob.ts';
import { openZip } from '../../../traces/formats/zip.ts';
import { sourceOfBlob } from '../../../traces/tables/source.ts';
import { arrange } from '../../../traces/trace-set.ts';
import { openSubject } from '../../subjects.ts';
import { folderOf, keyOf } from '../assignment.ts';
import { findTask } from '../exercises.ts';
import { writeHandIn } from '../hand-in.ts';
import { sheetOf, writeHandout } from '../handout.ts';

export const fileOf = (name, contents) => sourceOfBlob(name, new Blob([contents]));

export const classOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ id: `s${1001 + index}`, name: `Student ${index + 1}` }));

export const trueAnswer = (assignment, student, task) => toHex(keyOf(assignment, student, findTask(task)));

export const handInOf = (assignment, student, answers, now) =>
  writeHandIn(sheetOf(assignment, student), answers, now);

/** The zip's members, and a way to take a student's file out of it. */
export async function handedOut(job, assignment) {
  const destination = new BlobDestination();
  await writeHandout(job, assignment, await destination.open(), () => undefined);
  const members = await openZip(sourceOfBlob('students.zip', destination.blob));
  async function bytesFor(student, task) {
    const member = members.get(`${folderOf(student)}/${task}.npz`);
    return Buffer.from(await member.read(0, member.size));
  }
  return { members, bytesFor };
}

/** From the file alone, as a student would. */
export async function keyFoundIn(job, file, attack, { prepare, traces } = {}) {
  const set = await arrange(await openContents([file]));
  const { target } = await openSubject(job, { set, settings: { traces } }, undefined, prepare);
  return toHex((await lastStep(attack, target, job)).key);
}
