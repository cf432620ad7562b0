/** A mistake in what the user gave. Its message names the cause, and is shown without a stack. */
export class UserError extends Error {
  override name = 'UserError';
}
