import * as z from 'zod/mini';
import { UserError } from './errors.ts';
import { formatCount } from './format.ts';

// Each schema's message finishes a sentence that starts with the name of its setting.

export function wholeNumber(least: number, most: number): z.ZodMiniType<number, number> {
  const error = `must be a whole number from ${formatCount(least)} to ${formatCount(most)}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodMiniType<Value, Value> {
  return z.enum(values, {
    error: ({ input }) => `must be one of ${values.join(', ')}, not "${String(input)}"`,
  });
}

/** For a screen that has its own name for the setting. */
export class SettingError extends UserError {
  constructor(
    readonly setting: string,
    readonly complaint: string,
  ) {
    super(`The setting "${setting}" ${complaint}.`);
  }
}

export function validate<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === 'unrecognized_keys')
    throw new UserError(`There is no setting "${issue.keys.join('", "')}".`);
  throw new SettingError(issue?.path.join('.') ?? '', issue?.message ?? 'is not valid');
}
