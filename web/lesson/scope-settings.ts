import type { Answer, BenchStep } from '../../lessons/lesson.ts';
import { objectionTo } from '../../lessons/play.ts';
import type { ScopeSettings } from '../bench/Bench.tsx';

/** How the scope shows an answer, and takes one. */
export function scopeFor(
  { task, scope }: BenchStep,
  answer: Answer | undefined,
  onAnswer: (answer: Answer) => void,
): ScopeSettings {
  if (task.kind === 'range')
    return {
      ...scope,
      selection: typeof answer === 'object' && 'from' in answer ? answer : null,
      onSelect: onAnswer,
    };
  if (task.kind === 'sample')
    return { ...scope, cursor: typeof answer === 'number' ? answer : null, onCursor: onAnswer };
  if (task.kind === 'faults') {
    // What is still being typed is not yet a fault.
    const faults = Array.isArray(answer) && !objectionTo(task, answer) ? answer : [];
    return { ...scope, aiming: { faults, onChange: onAnswer, effects: task.effects, most: task.most } };
  }
  return { ...scope };
}
