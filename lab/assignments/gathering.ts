// Reads a pile of files into hand-ins. One that cannot be read is set aside, and stops no other.
import { formatCount, UserError } from '../../emulator/errors.ts';
import { openZip } from '../files/formats/zip.ts';
import { baseName, type Source } from '../files/source.ts';
import { readDocument } from './documents.ts';
import { HAND_IN, type HandIn } from './hand-in.ts';

export const MOST_HAND_INS = 5000;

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

function refused(file: string, error: unknown): Refused {
  if (!(error instanceof UserError)) throw error;
  // The list has the file's name beside the problem.
  const name = [file, baseName(file)].find((each) => error.message.startsWith(`${each} `));
  return { file, problem: name ? `It${error.message.slice(name.length)}` : error.message };
}

/** A zip, as a course's site gives them all, is opened. One within it is not. */
export async function gather(sources: Source[], report?: (fraction: number) => void): Promise<Gathered[]> {
  const [gathered, files]: [Gathered[], Source[]] = [[], []];
  for (const source of sources) {
    try {
      if (!/\.zip$/i.test(source.name)) files.push(source);
      else
        for (const [path, member] of await openZip(source))
          files.push({ ...member, name: `${source.name}/${path}` });
    } catch (error) {
      gathered.push(refused(source.name, error));
    }
    if (files.length > MOST_HAND_INS)
      throw new UserError(`There are more than the limit of ${formatCount(MOST_HAND_INS)} files to mark.`);
  }
  for (const [index, source] of files.filter(({ name }) => !isClutter(name)).entries()) {
    const file = source.name;
    gathered.push(
      await readDocument(HAND_IN, source).then(
        (handIn) => ({ file, handIn }),
        (error: unknown) => refused(file, error),
      ),
    );
    report?.((index + 1) / files.length);
  }
  return gathered;
}
