// What every step shows: predict, do, see, and then read why.
import { type ReactNode, type Ref, useEffect, useRef } from 'react';
import { isWriting, type Step } from '../../lessons/lesson.ts';
import { predictionOptions } from '../../lessons/options.ts';
import { Inline } from '../prose/prose.tsx';
import { Action } from '../ui/fields.tsx';
import { useTied } from '../ui/kept.ts';
import { freshSeed } from '../ui/seed.ts';
import type { StepSource } from './answering.ts';
import { Options } from './inputs.tsx';
import type { StepState } from './useStep.ts';

export interface StepProps<Shown extends Step = Step> extends StepSource<Shown> {
  title: ReactNode;
  text: ReactNode;
  why: ReactNode;
  nextAddress: string;
}

interface Props extends StepProps {
  state: StepState;
  /** Where the answer is given. */
  input: ReactNode;
  formRef?: Ref<HTMLFormElement>;
  /** The bench. */
  children: ReactNode;
}

function Prediction({ step, record, onRecord }: StepSource): ReactNode {
  const { prediction } = step;
  if (!prediction) return null;
  const { question, options, right } = prediction;
  const isMade = record.prediction !== undefined;
  return (
    <div className="card">
      <fieldset name="prediction">
        <legend>
          <span className="label">Predict</span> <Inline text={question} />
        </legend>
        <Options
          options={predictionOptions(step)}
          value={String(record.prediction)}
          locked={isMade && record.attempts > 0}
          onChange={(index) => onRecord(() => ({ prediction: Number(index) }))}
        />
        {record.passed && isMade && (
          <p className="muted">
            {record.prediction === right ? 'You predicted it. ' : 'It turned out otherwise. '}
            <Inline text={`The answer is “${options[right] ?? ''}”.`} />
          </p>
        )}
      </fieldset>
    </div>
  );
}

/** The task, and what the student is told in return. */
function Exercise({ step, record, onRecord, state, input, formRef, why, nextAddress }: Props): ReactNode {
  const { task, hints } = step;
  const { verdict, isBusy, check, showMe, offers } = state;
  // Passing puts the hints away, to make room for the explanation. They can be asked for again.
  const [hintsAgain, setHintsAgain] = useTied('hints', [step, record.passed], 0);
  const hintCount = record.passed ? hintsAgain : record.hints;
  const response = useRef<HTMLDivElement>(null);

  const feedback = verdict?.feedback;
  useEffect(() => {
    if (feedback) response.current?.scrollIntoView({ block: 'nearest' });
  }, [feedback]);

  function hint(): void {
    if (record.passed) setHintsAgain(hintCount + 1);
    else onRecord(() => ({ hints: hintCount + 1 }));
    requestAnimationFrame(() => response.current?.scrollIntoView({ block: 'nearest' }));
  }

  return (
    <>
      <form
        ref={formRef}
        className="card stack step-task"
        data-pinned={!isWriting(task) && !record.passed}
        onSubmit={(event) => {
          event.preventDefault();
          check();
        }}
      >
        <fieldset name="task">
          <legend>
            <span className="label">Do</span> <Inline text={task.prompt} />
          </legend>
          {input}
        </fieldset>
        <div className="row">
          <button className={record.passed ? undefined : 'primary'} aria-disabled={isBusy}>
            {isBusy ? 'Running…' : 'Check'}
          </button>
          <Action enabled={hintCount < hints.length} onClick={hint}>
            Hint
          </Action>
          {hintCount >= hints.length && (
            <Action enabled={!isBusy} onClick={showMe}>
              Show me
            </Action>
          )}
        </div>
        {offers.length > 0 && (
          <div className="row">
            {offers.map(({ label, accept }) => (
              <Action key={label} className="quiet" onClick={accept}>
                {label}
              </Action>
            ))}
          </div>
        )}
      </form>
      <div className="stack response" ref={response} aria-live="polite">
        {hints.slice(0, hintCount).map((words, index) => (
          <p key={index} className="notice">
            <strong>Hint {index + 1}.</strong> <Inline text={words} />
          </p>
        ))}
        {verdict && (
          <p className={`notice ${verdict.passed ? 'good' : 'warn'}`} data-verdict={verdict.passed}>
            <strong>{verdict.passed ? 'Yes.' : 'Not yet.'}</strong> <Inline text={verdict.feedback} />
          </p>
        )}
        {verdict?.unlucky && (
          <button onClick={() => onRecord(() => ({ seed: freshSeed() }))}>Try again with a new key</button>
        )}
        {record.passed && (
          <div className="card stack">
            <h3>Why</h3>
            {why}
            <a className="button primary" href={nextAddress}>
              Continue
            </a>
          </div>
        )}
      </div>
    </>
  );
}

/**
 * A short answer is given under the text, and code above the bench, in the wide column. The column with the task moves
 * with the page. The other stays in sight beside it.
 */
export function StepFrame(props: Props): ReactNode {
  const { step, record } = props;
  const isWide = isWriting(step.task);
  const exercise = (
    <div className="stack step-exercise">
      <Prediction {...props} />
      <Exercise {...props} />
    </div>
  );
  return (
    <div className="step">
      <div className={`stack ${isWide ? 'step-aside' : 'step-main'}`} tabIndex={isWide ? 0 : undefined}>
        <div className="card stack step-text">
          {props.title}
          {step.fullSize && (
            <p className="notice">
              This step is optional, and takes minutes. <a href={props.nextAddress}>Skip it</a>
            </p>
          )}
          {isWide && record.passed && record.written?.passing === undefined && (
            <p className="notice">
              You passed this step as a question, and it stays passed. It now asks for code.
            </p>
          )}
          {props.text}
        </div>
        {!isWide && exercise}
      </div>
      <div className={`stack ${isWide ? 'step-main' : 'step-aside'}`}>
        {isWide && exercise}
        <section className="stack" aria-label="The bench">
          {props.children}
        </section>
      </div>
    </div>
  );
}
