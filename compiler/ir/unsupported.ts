import type { Location } from './debug.ts';

/** The C is valid, but the code generator cannot translate it. The message is for its author. */
export class Unsupported extends Error {
  override name = 'Unsupported';
  location?: Location;
}

/** `what` is a noun, such as "floating point". */
export function unsupported(what: string, advice = ''): Unsupported {
  return new Unsupported(`LeakLab’s compiler does not support ${what}${advice && `: ${advice}`}`);
}

/** If the work is refused, and no closer place is known, the refusal is about this one. */
export function located<Result>(location: Location | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unsupported) error.location ??= location;
    throw error;
  }
}
