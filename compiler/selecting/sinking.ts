import type { Routine, Step } from '../steps/steps.ts';
import { Usage } from '../steps/usage.ts';

/**
 * Puts off to the end of its block a step that only the next turn of a loop needs, such as `i + 1`.
 * The old value is dead by then, so that the two can share a register.
 */
export function sinkIncrements(routine: Routine): void {
  const usage = new Usage(routine);
  for (const block of routine.blocks) {
    const last = block.steps.slice(-1);
    const isLate = (step: Step): boolean =>
      step.op === 'add' &&
      step.ins[1]?.kind === 'constant' &&
      step.outs.every((out) =>
        usage.readersOf(out).every((reader) => last.includes(reader) || !usage.areTogether(step, reader)),
      );
    const body = block.steps.slice(0, -1);
    block.steps = [...body.filter((step) => !isLate(step)), ...body.filter(isLate), ...last];
  }
}
