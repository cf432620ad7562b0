// C that the user wrote, as a set-up carries it: edits to one of our devices, or files of their own.
import * as z from 'zod/mini';
import { oneOf } from '../../common/validation.ts';
import { LEVELS } from '../../compiler/levels.ts';

const text = z.string({ error: 'must be text' });

/** Folders and a name, with nothing that could lead out of a folder or pass for an option. */
const PATH = /^(\w[\w-]*\/)*\w[\w-]*\.[ch]$/;

export const isSourcePath = (path: string): boolean => PATH.test(path);

export const codeSchema = z.strictObject({
  /** Each file's text, by its path. Of one of our devices, only the files that are changed or added. */
  files: z.record(text, text, { error: 'must be paths with their texts' }).check(
    z.refine((files) => Object.keys(files).every(isSourcePath), {
      error: 'must have names such as lock.c or lock.h',
    }),
  ),
  level: oneOf(LEVELS),
  /** In the notation of `--call`. They take the place of a device's calls, and files of their own need some. */
  calls: z.optional(z.array(text, { error: 'must be a list' })),
});

export type Code = z.output<typeof codeSchema>;

/** `early-exit.c`. */
export const fileNameOf = (path: string): string => path.replace(/.*\//, '');
