import { type ReactNode, useRef } from 'react';
import { type BenchStep, isWriting } from '../../lessons/lesson.ts';
import { Bench } from '../bench/Bench.tsx';
import { LazyScriptEditor } from '../bench/LazyScriptEditor.tsx';
import { SaveRun } from '../bench/SaveRun.tsx';
import { StepBench } from '../pictures/kit/run.ts';
import { playgroundAddress } from '../ui/address.ts';
import { TaskInput } from './inputs.tsx';
import { scopeFor } from './scope-settings.ts';
import { StepFrame, type StepProps } from './StepFrame.tsx';
import { useStep } from './useStep.ts';

/** One step beside its bench. */
export function StepPage(props: StepProps<BenchStep>): ReactNode {
  const { step } = props;
  const { task } = step;
  const state = useStep(props);
  const { answer, setAnswer, bench, obstacle, check } = state;
  const form = useRef<HTMLFormElement>(null);

  /** On a phone the field is far above the map. */
  function takeFaults(faults: string[]): void {
    setAnswer(faults);
    form.current?.scrollIntoView({ block: 'nearest' });
  }

  const input = isWriting(task) ? (
    <LazyScriptEditor
      label="Your attack"
      value={answer as string}
      onChange={setAnswer}
      onRun={check}
      playback={bench}
    />
  ) : (
    <TaskInput step={step} answer={answer} onAnswer={setAnswer} onSubmit={check} />
  );
  return (
    <StepBench value={bench}>
      <StepFrame {...props} state={state} input={input} formRef={form}>
        {obstacle && (
          <p className="notice" role="status">
            The bench is not using your answer. {obstacle}
          </p>
        )}
        <Bench
          comparison={bench}
          scope={scopeFor(step, answer, setAnswer)}
          taker={task.kind === 'faults' ? { label: 'Use this fault', onTake: takeFaults } : undefined}
        />
        {step.fullSize && (
          <div className="row">
            <SaveRun comparison={bench} />
          </div>
        )}
        <p className="muted">
          <a href={playgroundAddress(bench.setup)}>Open this in the playground</a> ·{' '}
          <a href="#/reference/why-did-my-attack-fail">Why did my attack fail?</a>
        </p>
      </StepFrame>
    </StepBench>
  );
}
