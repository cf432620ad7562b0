// A class, and what its students send back.
import { toHex } from '../../../emulator/hex.ts';
import { openContents } from '../../files/contents.ts';
import { BlobDestination } from '../../files/export/blob.ts';
import { benchOver } from '../../files/file-bench.ts';
import { openZip } from '../../files/formats/zip.ts';
import { sourceOfBlob } from '../../files/source.ts';
import { arrange } from '../../files/trace-set.ts';
import { prepared } from '../../prepare/prepare.ts';
import { lastStep } from '../../testing/scenarios.ts';
import { folderOf, keyOf } from '../assignment.ts';
import { writeHandIn } from '../hand-in.ts';
import { sheetOf, writeHandout } from '../handout.ts';
import { findTask } from '../tasks.ts';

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
  const bench = benchOver(await arrange(await openContents([file])), { traces }, job);
  return toHex((await lastStep(attack, await prepared(job, bench, prepare), job)).key);
}
