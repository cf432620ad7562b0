// Reads a pile of files into hand-ins. One that cannot be read is set aside, and stops no other.
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { listZip } from '../../traces/formats/zip.ts';
import { baseName, type Source } from '../../traces/tables/source.ts';
import { readDocument } from './documents.ts';
import { HAND_IN, type HandIn } from './hand-in.ts';

const MOST_HAND_INS = 5000;

export interface Received {
  file: string;
  handIn: HandIn;
}

export interface Refused {
  file: string;
  problem: string;
}

export type Gathered = Received | Refused;

/** What a file manager leaves in a folder. */
const isClutter = (path: string): boolean =>
  /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/.test(baseName(path));

export function refused(file: string, error: unknown): Refused {
  if (!(error instanceof UserError)) throw error;
  // The list has the file's name beside the problem.
  const name = [file, baseName(file)].find((each) => error.message.startsWith(`${each} `));
  return { file, problem: name ? `It${error.message.slice(name.length)}` : error.message };
}

export function checkCount(files: number): void {
  if (files > MOST_HAND_INS)
    throw new UserError(`There are more than the limit of ${formatCount(MOST_HAND_INS)} files to mark.`);
}

async function membersOf(zip: Source): Promise<Source[]> {
  const members = await listZip(zip);
  if (members.length === 0) throw new UserError(`${zip.name} holds no files.`);
  const counts = new Map<string, number>();
  return members.map(([path, member]) => {
    const count = (counts.get(path) ?? 0) + 1;
    counts.set(path, count);
    return { ...member, name: `${zip.name}/${path}${count > 1 ? ` (${count})` : ''}` };
  });
}

/** A zip, as a course's site gives them all, is opened. One within it is not. */
export async function gather(sources: Source[], report?: (fraction: number) => void): Promise<Gathered[]> {
  const gathered: Gathered[] = [];
  const files: Source[] = [];
  for (const source of sources) {
    try {
      files.push(...(/\.zip$/i.test(source.name) ? await membersOf(source) : [source]));
    } catch (error) {
      if (!isClutter(source.name)) gathered.push(refused(source.name, error));
    }
    checkCount(files.length);
  }
  for (const [index, source] of files.entries()) {
    try {
      gathered.push({ file: source.name, handIn: await readDocument(HAND_IN, source) });
    } catch (error) {
      if (!isClutter(source.name)) gathered.push(refused(source.name, error));
    }
    report?.((index + 1) / files.length);
  }
  return gathered;
}
