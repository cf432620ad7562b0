// What is said of a set of traces as a whole, whichever attack has run on it.
import type { AttackStep, PointStep, ScalarStep } from '../core/steps.ts';
import type { AttackContext, AttackRun } from './context.ts';
import { describeBestKey } from './known-calls.ts';

export const MANY_KEYS =
  'The file’s own table of keys says that they differ from trace to trace, so there is no one key to find.';

/** Adds to the last step of an attack on a curve or a pairing. The attacks on bytes say these things themselves. */
export async function* withRemarks(run: AttackRun, context: AttackContext): AsyncGenerator<AttackStep, void> {
  // A target of its own keeps this run's key check apart from any other's.
  const target = { ...context.target };
  for await (const step of run({ ...context, target })) {
    const { view, progress } = step as ScalarStep | PointStep;
    if (!['scalar', 'point'].includes(view) || progress < 1) {
      yield step;
      continue;
    }
    const hasManyKeys = !step.confirmed && (await target.hasManyKeys?.());
    const sentences = [hasManyKeys && MANY_KEYS, step.explanation, describeBestKey(target)];
    yield { ...step, explanation: sentences.filter(Boolean).join(' ') };
  }
}
