import { UserError } from '../../../common/errors.ts';
import type { Role } from './table.ts';

/** What the files leave open. The command names the option that answers it, and the page offers the answers. */
export class Question extends UserError {
  constructor(
    message: string,
    /** Which table has a role, what marks the decimals, or how a file without a header is laid out. */
    readonly about: Role | 'decimal' | 'raw',
    /** A file that could be left out instead. */
    readonly file?: string,
  ) {
    super(message);
  }
}
