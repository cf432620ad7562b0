// What comes back from the frame. The student's code can forge all of it, so all of it is checked.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';

const LONGEST_DETAIL = 160;
const ONLY_ARITHMETIC = 'It can only calculate with input and guess.';

/** `pair` reads "For input 3 and guess 7". */
const EXPLANATIONS = {
  threw: (pair, detail) => `${pair}, your prediction stopped with an error: ${detail}.`,
  'unknown-name': (pair, detail) =>
    `${pair}, your prediction stopped: ${detail}. You can use input, guess, sbox, invSbox, weight, distance and bit, and names that you declare with const or let.`,
  argument: (pair, detail) => `${pair}, ${detail}.`,
  indexed: (_, name) => `Here ${name} is a function, not an array. Write ${name}(x) in place of ${name}[x].`,
  nothing: (pair) =>
    `${pair}, your prediction gave nothing back. Code with several statements must end with return, as in: return weight(value);`,
  'not-a-number': (pair, detail) => `${pair}, your prediction gave ${detail}. It must give a finite number.`,
  unsteady: (pair, detail) =>
    `${pair}, your prediction gave ${detail}. It must depend on input and guess alone, with nothing random.`,
  network: (_, name) => `A prediction cannot use the network, so ${name} was stopped. ${ONLY_ARITHMETIC}`,
  storage: (_, name) => `A prediction cannot use storage, so ${name} was stopped. ${ONLY_ARITHMETIC}`,
  page: (_, name) =>
    `A prediction cannot use the page or the browser, so ${name} was stopped. ${ONLY_ARITHMETIC}`,
} satisfies Record<string, (pair: string, detail: string) => string>;

const byte = z.int().check(z.gte(0), z.lte(255));
export const detail = z.pipe(
  z.string(),
  z.transform((text) => text.slice(0, LONGEST_DETAIL).replace(/\.$/, '')),
);

export const unreadable = z.object({ problem: z.literal('unreadable'), detail, line: z.int() });

const schema = z.union([
  z.object({
    table: z
      .instanceof(Float64Array)
      .check(z.refine((table) => table.length === 256 * 256 && table.every(Number.isFinite))),
  }),
  unreadable,
  z.object({
    problem: z.enum(Object.keys(EXPLANATIONS) as (keyof typeof EXPLANATIONS)[]),
    detail,
    input: byte,
    guess: byte,
  }),
]);

/** One that the editor's parser let through, and the browser's did not. */
export function syntaxProblem(reply: z.output<typeof unreadable>, lineCount: number): UserError {
  const where = reply.line >= 1 ? ` on line ${Math.min(reply.line, lineCount)}` : '';
  const cause = reply.detail.replace(/^(Uncaught )?SyntaxError: /, '') || 'the browser cannot read the code';
  return new UserError(`There is a syntax error${where}: ${cause}.`);
}

/** Returns the table, or throws the reason why there is none. */
export function readReply(message: unknown, lineCount: number): Float64Array {
  const reply = schema.safeParse(message).data;
  if (!reply) throw new UserError('Your prediction interfered with the sandbox, so its answer was not used.');
  // A copy, since the original may be a small view of a huge buffer.
  if ('table' in reply) return reply.table.slice();
  if (reply.problem === 'unreadable') throw syntaxProblem(reply, lineCount);
  throw new UserError(
    EXPLANATIONS[reply.problem](`For input ${reply.input} and guess ${reply.guess}`, reply.detail),
  );
}
