// The small JSON files of an assignment. Each names its format and version, and ends in a checksum.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import { baseName, kindOf, readText, type Source } from '../../traces/tables/source.ts';
import { MOST_NAME_LENGTH } from './class-list.ts';

export interface Format<Body> {
  name: 'assignment' | 'task' | 'sheet' | 'hand-in';
  version: number;
  mostKiB: number;
  schema: z.ZodMiniType<Body>;
}

const CALLED = new Map([
  ['leaklab assignment', 'a lecturer’s assignment file'],
  ['leaklab task', 'a lecturer’s task file'],
  ['leaklab sheet', 'a student’s sheet of questions'],
  ['leaklab hand-in', 'a hand-in'],
]);

const envelope = z.object({ format: z.string(), version: z.int(), body: z.unknown(), checksum: z.string() });

export const shortText = z.string().check(z.minLength(1), z.maxLength(MOST_NAME_LENGTH));

export const hexOf = (bytes: number): z.ZodMiniString<string> =>
  z.string().check(z.regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`)));

/** It catches accidents, and is no signature. */
export const digestOf = (value: unknown): string =>
  toHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 16);

const describeLimit = (kibibytes: number): string => `${formatCount(kibibytes / 1024)} MiB`;

export function writeDocument<Body>({ name, version, mostKiB, schema }: Format<Body>, given: Body): string {
  const body = schema.parse(given);
  const text = `${JSON.stringify({ format: `leaklab ${name}`, version, body, checksum: digestOf(body) }, null, 2)}\n`;
  if (utf8ToBytes(text).length <= 1024 * mostKiB) return text;
  throw new UserError(`The ${name} would be larger than its limit of ${describeLimit(mostKiB)}.`);
}

export function refuseNewer(what: string, version: number, known: number): void {
  if (version > known)
    throw new UserError(
      `${what} is of format version ${version}, from a newer LeakLab. This one reads up to ${known}.`,
    );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The file may also be of one of the `others` formats. */
export async function readDocument<Body, Other = never>(
  usual: Format<Body>,
  source: Source,
  ...others: Format<Other>[]
): Promise<Body | Other> {
  const formats: Format<Body | Other>[] = [usual, ...others];
  const mostKiB = Math.max(...formats.map((each) => each.mostKiB));
  const name = baseName(source.name);
  const kind = await kindOf(source);
  const wanted = `leaklab ${usual.name}`;
  const refusal = (what: string): UserError =>
    new UserError(`${name} is ${what}. It should be ${CALLED.get(wanted) ?? ''}.`);
  if (kind !== 'text') throw refusal(/\.npz$/i.test(name) ? 'a trace file' : kind);
  if (source.size > 1024 * mostKiB) throw refusal(`larger than ${describeLimit(mostKiB)}`);
  const found = envelope.safeParse(parsed(await readText(source))).data;
  if (!found) throw refusal('cut short, damaged, or not LeakLab’s');
  const format = formats.find((each) => found.format === `leaklab ${each.name}`);
  if (!format) throw refusal(CALLED.get(found.format) ?? 'of another format');
  refuseNewer(name, found.version, format.version);
  const body = format.schema.safeParse(found.body).data;
  if (!body || digestOf(body) !== found.checksum)
    throw new UserError(`${name} is damaged, or was edited after LeakLab saved it.`);
  return body;
}

/** Letters, digits and hyphens, so that it is safe in any file's name and any command. */
export function slugOf(text: string, fallback: string): string {
  const words = text
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [fallback];
  return Array.from(words.join('-')).slice(0, 40).join('');
}
