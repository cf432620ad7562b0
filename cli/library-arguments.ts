// The shapes of the library's arguments, since a script may have no type checker. Their values are checked where they are used.
import * as z from 'zod/mini';
import { UserError } from '../common/errors.ts';
import { oneOf, wholeNumber } from '../common/validation.ts';
import { DECIMAL_MARKS } from '../lab/traces/csv/marks.ts';
import { MOST_WORKERS } from '../lab/workers/pool.ts';

const text = z.string({ error: 'must be a string' });
const number = z.number({ error: 'must be a number' });
const texts = z.array(text, { error: 'must be an array of strings' });
const AN_OBJECT = { error: 'must be an object' };
const named = z.record(z.string(), z.unknown(), AN_OBJECT);

function optionsOf(shape: Record<string, z.ZodMiniType>): z.ZodMiniType {
  return z.partial(
    z.strictObject(shape, {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `have no "${issue.keys.join('", "')}". Choose from ${Object.keys(shape).join(', ')}`
          : AN_OBJECT.error,
    }),
  );
}

const ARGUMENTS = {
  'lab options': optionsOf({ workers: wholeNumber(1, MOST_WORKERS) }),
  device: text,
  'capture options': optionsOf({
    traces: number,
    tvla: z.boolean({ error: 'must be true or false' }),
    switches: named,
    cpu: text,
    key: text,
    input: text,
    model: text,
    noise: number,
    jitter: number,
    window: text,
    seed: number,
    limit: number,
    fault: texts,
    faultJitter: number,
    faultSuccess: number,
    calls: texts,
    stubs: texts,
    regions: texts,
    symbols: texts,
    base: text,
  }),
  paths: texts,
  roles: named,
  'open options': optionsOf({ decimal: oneOf(DECIMAL_MARKS), raw: texts }),
  order: wholeNumber(1, 2),
  path: text,
};

export function checkArgument(name: keyof typeof ARGUMENTS, value: unknown): void {
  const [issue] = ARGUMENTS[name].safeParse(value).error?.issues ?? [];
  if (!issue) return;
  const subject = issue.path.length > 0 ? `In the ${name}, "${issue.path.join('.')}"` : `The ${name}`;
  throw new UserError(`${subject} ${issue.message}.`);
}
