// Long work on a worker. Tasks run one at a time, so all of this is about the task that is running.

/** The work yields often, so that it can be cancelled. */
export type Work<Result> = Generator<unknown, Result, void>;

/** The longest that a worker goes without reading its messages. */
const ATTENTION_MS = 50;

let lastAttention = 0;

/** `check` throws once the task's job has ended. `progress` is from 0 to 1. */
export const running = { check: (): void => undefined, progress: 0 };

export const isAttentionDue = (): boolean => performance.now() - lastAttention > ATTENTION_MS;

/** Lets the worker read its messages. */
export async function attend(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  lastAttention = performance.now();
}

export function reportProgress(fraction: number): void {
  running.progress = fraction;
}

/** Runs the work to its end, unless its job ends first. */
export async function finish<Result>(work: Work<Result>): Promise<Result> {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
    if (isAttentionDue()) await attend();
    running.check();
  }
}
