import type { ReactNode } from 'react';
import { Action, Problem } from '../ui/fields.tsx';
import type { Queue, Task } from './useQueue.ts';

interface Props<Result> {
  queue: Queue<Result>;
  tasks: Task<Result>[];
  /** What the tasks are, in the plural. */
  noun: string;
  onSave: () => void;
}

export function QueueBar<Result>({ queue, tasks, noun, onSave }: Props<Result>): ReactNode {
  const { running, finished, secondsLeft } = queue;
  const known = tasks.filter(({ key }) => finished.has(key)).length;
  return (
    <>
      <div className="row queue" data-state={running ? 'busy' : known === tasks.length ? 'finished' : 'idle'}>
        <Action
          className="primary"
          enabled={known < tasks.length && !running}
          onClick={() => queue.start(tasks)}
        >
          Run all {noun} again
        </Action>
        <Action enabled={Boolean(running)} onClick={queue.cancel}>
          Cancel
        </Action>
        <progress value={known} max={tasks.length} aria-label={`Progress of the ${noun}`} />
        <span className="muted">
          {known} of {tasks.length} {noun} run here
          {known < tasks.length && ', and the others beforehand'}
          {secondsLeft !== undefined && ` · about ${secondsLeft} s left`}
        </span>
        <button className="quiet" onClick={onSave}>
          CSV<span className="visually-hidden"> of the {noun}</span>
        </button>
      </div>
      <Problem error={queue.error} />
    </>
  );
}
