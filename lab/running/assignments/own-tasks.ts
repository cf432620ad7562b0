// The tasks that an assignment spells out in full: one on the lecturer's firmware, and one that asks for a defence.
import * as z from 'zod/mini';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { LEVELS } from '../../../compiler/levels.ts';
import { CPUS } from '../../../emulator/machine.ts';
import { MODEL_NAMES } from '../../../emulator/tracing/models.ts';
import { kindOf, readText, type Source } from '../../traces/tables/source.ts';
import { MOST_NAME_LENGTH } from './class-list.ts';
import { type Format, shortText, slugOf } from './documents.ts';

export const MOST_KEY_BYTES = 64;
export const MOST_QUESTION_LENGTH = 2000;

/** Of a student's C, and of each file of a defence. A spreadsheet's cell holds 32,767 characters. */
export const MOST_SOURCE_LENGTH = 20_000;

const texts = z.array(z.string());
const count = z.int().check(z.minimum(1));

const wordingSchema = z.object({
  /** It names a file or a folder that the student gets. */
  name: z.string().check(z.regex(/^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}-]{0,39}$/u)),
  title: shortText,
  question: z.string().check(z.maxLength(MOST_QUESTION_LENGTH)),
});

export type Wording = z.output<typeof wordingSchema>;

/** All that a student is told of a task whose answer is a key. */
export const keyQuestionSchema = z.extend(wordingSchema, {
  kind: z.literal('key'),
  secret: z.enum(['key', 'PIN']),
  /** In bytes or digits. */
  size: count.check(z.maximum(MOST_KEY_BYTES)),
});

export type KeyQuestion = z.output<typeof keyQuestionSchema>;

export const firmwareTaskSchema = z.extend(keyQuestionSchema, {
  /** For the lecturer: how LeakLab's own attacks fared. */
  teaches: z.string(),
  takesRoundKey: z.boolean(),
  kilobytes: z.number(),
  hasOutputs: z.boolean(),
  firmware: z.object({
    name: z.string(),
    file: z.base64(),
    calls: texts,
    cpu: z.enum(CPUS),
    base: z.optional(z.string()),
    symbols: z.optional(texts),
    memory: z.optional(texts),
    stubs: z.optional(texts),
  }),
  probe: z.object({
    model: z.enum(MODEL_NAMES),
    noise: z.number(),
    jitter: z.number(),
    window: z.nullable(z.string()),
    traces: count,
  }),
});

export type FirmwareTask = z.output<typeof firmwareTaskSchema>;

/** An attack or a test, in the words of a set-up. */
const checkSchema = z.object({
  title: shortText,
  analysis: z.string(),
  options: z.record(z.string(), z.string()),
  model: z.optional(z.enum(MODEL_NAMES)),
  window: z.optional(z.string()),
  traces: z.optional(count),
  /** A leakage test can miss a value whose weight happens to be the mean. These fix one that is far from it. */
  key: z.optional(z.string()),
  input: z.optional(z.string()),
});

export type DefenceCheck = z.output<typeof checkSchema>;

const sourceText = z.string().check(z.maxLength(MOST_SOURCE_LENGTH));
export const sourceNameSchema = z.string().check(z.regex(/^\w[\w-]*\.[ch]$/));

/** A student is given all of this. It holds no solution, and no key: the judge draws those afresh. */
export const defenceSchema = z.extend(wordingSchema, {
  kind: z.literal('defence'),
  /** The one file that the student edits. Its `starter` gives the right results, and is broken. */
  file: sourceNameSchema,
  starter: sourceText,
  /** The other files, by name. */
  fixed: z.record(sourceNameSchema, sourceText),
  calls: texts,
  cpu: z.enum(CPUS),
  level: z.enum(LEVELS),
  /** Each of these breaks the starter, and must fail on the student's code. */
  attacks: z.array(checkSchema).check(z.minLength(1)),
  /** These must fail on it too, though they need not break the starter. */
  guards: z.array(checkSchema),
  /** In modelled cycles: the budget for a call, and what earns full marks. */
  mostCycles: count,
  par: count,
});

export type Defence = z.output<typeof defenceSchema>;

export const ownTaskSchema = z.discriminatedUnion('kind', [firmwareTaskSchema, defenceSchema]);

export type OwnTask = z.output<typeof ownTaskSchema>;

/** One task by itself, to be set in any number of assignments. */
export const TASK_FILE: Format<OwnTask> = {
  name: 'task',
  version: 1,
  mostKiB: 16_384,
  schema: ownTaskSchema,
};

export const taskFileNameOf = ({ name }: Wording): string => `${name}.task.json`;

/** A file of C, with its line endings as the editor has them. */
export async function readSource(source: Source): Promise<string> {
  const kind = await kindOf(source);
  if (kind !== 'text') throw new UserError(`${source.name} is ${kind}, and should be C in UTF-8.`);
  // A character takes at most four bytes.
  const start = await readText(source, Math.min(source.size, 4 * MOST_SOURCE_LENGTH + 4));
  const text = start.replace(/\r\n?/g, '\n');
  if (text.length <= MOST_SOURCE_LENGTH) return text;
  throw new UserError(
    `${source.name} has more than the limit of ${formatCount(MOST_SOURCE_LENGTH)} characters.`,
  );
}

export function checkedTitle(given: string, what: 'assignment' | 'task'): string {
  const title = given.replace(/\s+/g, ' ').trim();
  if (shortText.safeParse(title).success) return title;
  throw new UserError(`Give the ${what} a title, of at most ${MOST_NAME_LENGTH} characters.`);
}

/** `usual` is the question where the lecturer gives none. */
export function wordingOf(given: { title: string; question?: string }, usual: string): Wording {
  const title = checkedTitle(given.title, 'task');
  const question = given.question?.trim() ?? '';
  if (question.length > MOST_QUESTION_LENGTH)
    throw new UserError(`The question may have at most ${formatCount(MOST_QUESTION_LENGTH)} characters.`);
  return { name: slugOf(title, 'task'), title, question: question || usual };
}
