import type { ReactNode } from 'react';
import type { Step } from '../../lessons/lesson.ts';
import { predictionOptions, taskOptions } from '../../lessons/options.ts';
import { Inline } from '../prose/prose.tsx';
import { Choices } from './answers.tsx';

interface Props {
  step: Step;
  showsRight: boolean;
  /** A slide makes room for the answer. */
  hidesTaskOptions?: boolean;
}

/** A step's prediction and its task. */
export function Questions({ step, showsRight, hidesTaskOptions }: Props): ReactNode {
  const { task, prediction } = step;
  return (
    <>
      {prediction && (
        <>
          <p className="question">
            <Inline text={prediction.question} />
          </p>
          <Choices options={predictionOptions(step)} showsRight={showsRight} />
        </>
      )}
      <p className={prediction ? undefined : 'question'}>
        <Inline text={task.prompt} />
      </p>
      {task.kind === 'choice' && !hidesTaskOptions && (
        <Choices options={taskOptions(step)} showsRight={showsRight} isNumbered={prediction !== undefined} />
      )}
    </>
  );
}
